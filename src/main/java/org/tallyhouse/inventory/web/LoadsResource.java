package org.tallyhouse.inventory.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.inventory.intake.file.Uploads;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.decision.LoadDecisions;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.load.view.LoadContents;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.CallMemory;
import org.tallyhouse.platform.rest.Csv;
import org.tallyhouse.platform.rest.Holds;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.rest.Requests;
import org.tallyhouse.platform.values.Flags;
import org.tallyhouse.platform.values.Text;

/** Loads over REST. */
@Path("inventory/loads")
@Produces(APPLICATION_JSON)
@Dependent
public class LoadsResource {
  @Inject private Loads loads;
  @Inject private LoadContents contents;
  @Inject private LoadDecisions decisions;
  @Inject private Uploads uploads;
  @Inject private CurrentCaller caller;

  /** The query that the list and the decisions share. */
  public static class Query {
    @QueryParam("groupId")
    @Nullable String groupId;

    @QueryParam("shipNode")
    @Nullable String shipNode;

    @QueryParam("state")
    @Nullable String state;

    @QueryParam("fileName")
    @Nullable String fileName;

    @QueryParam("text")
    @Nullable String text;

    Loads.Filter filter() {
      return new Loads.Filter(
          Requests.filter(groupId),
          Requests.filter(shipNode),
          state(state),
          Requests.filter(fileName),
          Requests.filter(text));
    }
  }

  private static @Nullable LoadState state(@Nullable String text) {
    return Refusal.parameter("state", text, name -> Text.oneOf(LoadState.class, name));
  }

  @POST
  @CallMemory.Streamed
  @Needs(Permission.SEND)
  public Response upload(
      @QueryParam("fileName") @Nullable String fileName,
      @QueryParam("feed") @Nullable String feed,
      @BeanParam UploadAttributes attributes,
      @HeaderParam("Content-Length") @Nullable Long length,
      InputStream body,
      @Context HttpHeaders headers,
      @Context UriInfo uri)
      throws IOException {
    MediaType type = headers.getMediaType();
    boolean isUnnamedCsv =
        Requests.filter(fileName) == null && type != null && type.toString().startsWith(Csv.TYPE);
    var details =
        new Uploads.Details(
            isUnnamedCsv ? "upload.csv" : fileName,
            Requests.filter(feed),
            attributes.given(),
            Requests.charset(type));
    LoadView load = uploads.upload(caller.get(), details, body, requireNonNullElse(length, -1L));
    URI address = uri.getBaseUriBuilder().path("inventory/loads/{groupId}").build(load.groupId());
    return Response.accepted(load).location(address).build();
  }

  @GET
  @Needs(Permission.READ_OWN)
  public Page<LoadView> list(@BeanParam Query query, @BeanParam PageQuery page) {
    return loads.list(caller.get(), query.filter(), page.paging());
  }

  @GET
  @Path("{groupId}")
  @Needs(Permission.READ_OWN)
  public LoadView get(@PathParam("groupId") String groupId) {
    return loads.get(caller.get(), groupId);
  }

  @GET
  @Path("{groupId}/items")
  @Holds(megabytes = LoadContents.ITEMS_HEAP_MEGABYTES)
  @Needs(Permission.READ_OWN)
  public Page<LoadContents.ItemView> items(
      @PathParam("groupId") String groupId, @BeanParam PageQuery page) {
    return contents
        .items(caller.get(), groupId, "", page.paging())
        .map(LoadContents.StagedItem::view);
  }

  @GET
  @Path("{groupId}/differences")
  @Produces({APPLICATION_JSON, Csv.TYPE})
  @Needs(Permission.READ_OWN)
  @Holds(megabytes = DifferenceTable.CHUNK_HEAP_MEGABYTES)
  public Response differences(
      @PathParam("groupId") String groupId,
      @Context HttpHeaders headers,
      @BeanParam PageQuery page) {
    Caller user = caller.get();
    return LoadContents.DIFFERENCE_COLUMNS.reply(
        headers, page, paging -> contents.differences(user, groupId, paging));
  }

  @POST
  @Path("{groupId}/apply")
  @Needs(Permission.OPERATE)
  public LoadView apply(
      @PathParam("groupId") String groupId,
      @QueryParam("state") @Nullable String seen,
      @QueryParam("asOf") @Nullable String asOf,
      @QueryParam("keepLag") @Nullable String keepLag) {
    var timing =
        new LoadDecisions.Timing(
            Requests.time("asOf", asOf),
            Boolean.TRUE.equals(Refusal.parameter("keepLag", keepLag, Flags::parse)));
    return decisions.apply(caller.get(), groupId, state(seen), timing);
  }

  @POST
  @Path("{groupId}/cancel")
  @Needs(Permission.SEND)
  public LoadView cancel(
      @PathParam("groupId") String groupId, @QueryParam("state") @Nullable String seen) {
    return decisions.cancel(caller.get(), groupId, state(seen));
  }

  @POST
  @Path("{groupId}/resume")
  @Needs(Permission.OPERATE)
  public LoadView resume(@PathParam("groupId") String groupId) {
    return decisions.resume(caller.get(), groupId);
  }

  @POST
  @Path("apply")
  @Needs(Permission.OPERATE)
  public LoadDecisions.Decided applyAll(@BeanParam Query query) {
    return decisions.applyAll(caller.get(), query.filter());
  }

  @POST
  @Path("cancel")
  @Needs(Permission.OPERATE)
  public LoadDecisions.Decided cancelAll(@BeanParam Query query) {
    return decisions.cancelAll(caller.get(), query.filter());
  }
}
