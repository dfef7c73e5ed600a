package org.tallyhouse.inventory.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.inventory.history.Change;
import org.tallyhouse.inventory.history.History;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.rest.Csv;
import org.tallyhouse.platform.rest.Holds;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.rest.Requests;
import org.tallyhouse.platform.values.Text;

/** The history of stock over REST. */
@Path("inventory/history")
@Dependent
public class HistoryResource {
  @Inject private History history;

  @GET
  @Produces({APPLICATION_JSON, Csv.TYPE})
  @Needs(Permission.READ_ALL)
  @Holds(megabytes = DifferenceTable.CHUNK_HEAP_MEGABYTES)
  public Response list(
      @QueryParam("shipNode") @Nullable String shipNode,
      @QueryParam("itemId") @Nullable String itemId,
      @QueryParam("from") @Nullable String from,
      @QueryParam("to") @Nullable String to,
      @QueryParam("cause") @Nullable String cause,
      @Context HttpHeaders headers,
      @BeanParam PageQuery page) {
    History.Filter filter =
        new History.Filter(
            Requests.filter(shipNode),
            Requests.filter(itemId),
            Requests.time("from", from),
            Requests.time("to", to),
            Refusal.parameter("cause", cause, text -> Text.oneOf(Change.Cause.class, text)));
    return Change.COLUMNS.reply(headers, page, paging -> history.list(filter, paging));
  }
}
