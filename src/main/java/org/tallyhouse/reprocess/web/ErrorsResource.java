package org.tallyhouse.reprocess.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static jakarta.ws.rs.core.MediaType.APPLICATION_XML;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.Holds;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.rest.Requests;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.Errors;
import org.tallyhouse.reprocess.ReprocessError;
import org.tallyhouse.reprocess.Reprocessing;
import org.tallyhouse.reprocess.RowSheet;

/** Reprocess errors over REST. */
@Path("errors")
@Produces(APPLICATION_JSON)
@Dependent
public class ErrorsResource {
  @Inject private Errors errors;
  @Inject private Reprocessing reprocessing;
  @Inject private CurrentCaller caller;

  /** The query that the list and both calls on many errors share. */
  public static class Query {
    @QueryParam("groupId")
    @Nullable String groupId;

    @QueryParam("state")
    @Nullable String state;

    @QueryParam("text")
    @Nullable String text;

    @QueryParam("cause")
    @Nullable String cause;

    Errors.Filter filter() {
      return new Errors.Filter(
          Requests.filter(groupId),
          Refusal.parameter("state", state, name -> Text.oneOf(ReprocessError.State.class, name)),
          Requests.filter(text),
          Requests.filter(cause),
          null);
    }
  }

  @GET
  @Needs(Permission.READ_OWN)
  @Holds(megabytes = Errors.LIST_HEAP_MEGABYTES)
  public Page<ReprocessError.View> list(@BeanParam Query query, @BeanParam PageQuery page) {
    return errors.list(caller.get(), query.filter(), page.paging());
  }

  @GET
  @Path("{id:\\d+}")
  @Needs(Permission.READ_OWN)
  @Holds(megabytes = Errors.LIST_HEAP_MEGABYTES)
  public ReprocessError.View get(@PathParam("id") long id) {
    return errors.get(caller.get(), id);
  }

  @GET
  @Path("{id:\\d+}/versions")
  @Needs(Permission.READ_OWN)
  public Errors.Versions versions(@PathParam("id") long id) {
    return errors.versions(caller.get(), id);
  }

  @GET
  @Path("{id:\\d+}/message")
  @Produces(MediaType.WILDCARD)
  @Needs(Permission.READ_OWN)
  @Holds(megabytes = Errors.MESSAGE_HEAP_MEGABYTES)
  public Response message(
      @PathParam("id") long id, @QueryParam("version") @Nullable String version) {
    Long number = Refusal.parameter("version", version, text -> Numbers.whole(text, 1, 1_000_000));
    XmlBody body = errors.message(caller.get(), id, number);
    String charset = body.charset() == null ? "" : ";charset=" + body.charset().name();
    // Rows are not sent as CSV, which a browser would open in a spreadsheet, formulas and all.
    return Response.ok(
            body.bytes(), (RowSheet.is(body) ? MediaType.TEXT_PLAIN : APPLICATION_XML) + charset)
        .build();
  }

  @PUT
  @Path("{id:\\d+}/message")
  @Needs(Permission.OPERATE)
  public ReprocessError.View edit(
      @PathParam("id") long id, InputStream body, @Context HttpHeaders headers) throws IOException {
    return reprocessing.edit(caller.get(), id, Requests.xml(body, headers));
  }

  @POST
  @Path("{id:\\d+}/reprocess")
  @Needs(Permission.OPERATE)
  @Holds(megabytes = Errors.MESSAGE_HEAP_MEGABYTES)
  public ReprocessError.View reprocess(@PathParam("id") long id) {
    return reprocessing.reprocess(caller.get(), id);
  }

  @POST
  @Path("{id:\\d+}/ignore")
  @Needs(Permission.OPERATE)
  @Holds(megabytes = Errors.MESSAGE_HEAP_MEGABYTES)
  public ReprocessError.View ignore(@PathParam("id") long id) {
    return reprocessing.ignore(caller.get(), id);
  }

  @POST
  @Path("reprocess")
  @Needs(Permission.OPERATE)
  @Holds(megabytes = Errors.MESSAGE_HEAP_MEGABYTES)
  public Reprocessing.Tally reprocessAll(@BeanParam Query query) {
    return reprocessing.reprocessAll(caller.get(), query.filter());
  }

  @POST
  @Path("ignore")
  @Needs(Permission.OPERATE)
  @Holds(megabytes = Errors.MESSAGE_HEAP_MEGABYTES)
  public Reprocessing.Tally ignoreAll(@BeanParam Query query) {
    return reprocessing.ignoreAll(caller.get(), query.filter());
  }
}
