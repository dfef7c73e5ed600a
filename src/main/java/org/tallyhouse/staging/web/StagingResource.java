package org.tallyhouse.staging.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.rest.Csv;
import org.tallyhouse.platform.rest.Holds;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.values.Flags;
import org.tallyhouse.staging.report.StagingMonitor;
import org.tallyhouse.staging.rows.RowReport;
import org.tallyhouse.staging.transaction.TransactionView;

/** Staging transactions over REST. */
@Path("staging/transactions")
@Produces(APPLICATION_JSON)
@Dependent
public class StagingResource {

  @Inject private StagingMonitor monitor;
  @Inject private CurrentCaller caller;

  @GET
  @Needs(Permission.READ_ALL)
  public Page<TransactionView> list(
      @QueryParam("externalSystemId") @Nullable String externalSystemId,
      @QueryParam("status") @Nullable String status,
      @BeanParam PageQuery page) {
    return monitor.list(externalSystemId, status, page.paging());
  }

  @GET
  @Path("{guid}")
  @Needs(Permission.READ_ALL)
  public TransactionView get(@PathParam("guid") String guid) {
    return monitor.get(guid);
  }

  @GET
  @Path("{guid}/rows/{entity}")
  @Produces({APPLICATION_JSON, Csv.TYPE})
  @Needs(Permission.READ_ALL)
  @Holds(megabytes = 16)
  public Response rows(
      @PathParam("guid") String guid,
      @PathParam("entity") String entity,
      @QueryParam("onlyErrors") @Nullable String onlyErrors,
      @BeanParam PageQuery page,
      @Context HttpHeaders headers) {
    boolean errors =
        requireNonNullElse(Refusal.parameter("onlyErrors", onlyErrors, Flags::parse), false);
    Function<Paging, Page<RowReport>> rows = paging -> monitor.rows(guid, entity, errors, paging);
    return Csv.isWanted(headers)
        ? RowReport.COLUMNS.reply(rows)
        : Response.ok(rows.apply(page.paging()), APPLICATION_JSON).build();
  }

  @POST
  @Path("{guid}/abort")
  @Needs(Permission.OPERATE)
  public TransactionView abort(@PathParam("guid") String guid) {
    return monitor.abort(caller.get(), guid);
  }

  @POST
  @Path("{guid}/resume")
  @Needs(Permission.OPERATE)
  public TransactionView resume(@PathParam("guid") String guid) {
    return monitor.resume(caller.get(), guid);
  }
}
