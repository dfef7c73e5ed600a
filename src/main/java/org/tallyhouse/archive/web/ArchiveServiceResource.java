package org.tallyhouse.archive.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.archive.parts.RecordBatch;
import org.tallyhouse.archive.service.Archive;
import org.tallyhouse.archive.service.ArchiveStore;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.memory.RequestMemory;

/** The calls by which another server's {@code RemoteArchive} uses this one's Archive Service. */
@Path("archive/service")
@Dependent
public class ArchiveServiceResource {

  @Inject private Database database;
  @Inject private ArchiveStore store;
  @Inject private RequestMemory memory;

  @PUT
  @Path("batches")
  @Needs(Permission.OPERATE)
  @Operation(hidden = true)
  public void send(
      @BeanParam ServiceParameters.Records call,
      @QueryParam("checksum") @Nullable String checksum,
      @QueryParam("manifest") @Nullable String manifest,
      InputStream in)
      throws IOException {
    byte[] body = in.readNBytes(RecordBatch.MAX_BYTES + 1);
    RecordBatch batch =
        new RecordBatch(
            new RecordBatch.Label(
                call.part(),
                call.first(),
                call.last(),
                body.length,
                ServiceParameters.number("checksum", checksum)),
            body);
    database.run(tx -> store.send(tx, call.attempt(), batch, manifest));
  }

  @GET
  @Path("contents")
  @Produces(APPLICATION_JSON)
  @Needs(Permission.READ_ALL)
  @Operation(hidden = true)
  public Archive.@Nullable Contents contents(@BeanParam ServiceParameters.Order call) {
    return database.get(tx -> store.contents(tx, call.key())).orElse(null);
  }

  @GET
  @Path("records")
  @Needs(Permission.READ_ALL)
  @Operation(hidden = true)
  public Response records(@BeanParam ServiceParameters.Records call) {
    memory.reserve(database.get(tx -> store.heapFor(tx, call.key())));
    List<String> records =
        database.get(
            tx -> store.records(tx, call.attempt(), call.part(), call.first(), call.last()));
    byte[] body = (String.join("\n", records) + "\n").getBytes(UTF_8);
    return Response.ok(body, MediaType.APPLICATION_OCTET_STREAM)
        .header(
            Archive.CHECKSUM_HEADER,
            RecordBatch.of(call.part(), call.first(), call.last(), body).label().checksum())
        .build();
  }

  @DELETE
  @Path("batches")
  @Needs(Permission.OPERATE)
  @Operation(hidden = true)
  public void discard(@BeanParam ServiceParameters.Version call) {
    database.run(tx -> store.discard(tx, call.key(), call.orderId(), call.version()));
  }
}
