package org.tallyhouse.backup.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.backup.Backups;

/** Backups over REST. */
@Path("backups")
@Produces(APPLICATION_JSON)
@Dependent
public class BackupsResource {
  @Inject private Backups backups;
  @Inject private CurrentCaller caller;

  @POST
  @Needs(Permission.ADMINISTER)
  @Operation(summary = "Backs the embedded set-up up into backups/ in the home folder")
  public Response take() throws IOException {
    return Response.status(Response.Status.CREATED).entity(backups.take(caller.get())).build();
  }
}
