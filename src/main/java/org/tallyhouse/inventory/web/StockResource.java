package org.tallyhouse.inventory.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.inventory.nodes.NodeSettings;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.Csv;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.rest.Requests;
import org.tallyhouse.platform.values.Flags;

/** Stock and the settings of ship nodes over REST. */
@Path("inventory")
@Produces(APPLICATION_JSON)
@Dependent
public class StockResource {
  @Inject private Supplies supplies;
  @Inject private NodeSettings nodes;
  @Inject private CurrentCaller caller;

  @GET
  @Path("supplies")
  @Produces({APPLICATION_JSON, Csv.TYPE})
  @Needs(Permission.READ_OWN)
  public Response supplies(
      @QueryParam("shipNode") @Nullable String shipNode,
      @QueryParam("itemId") @Nullable String itemId,
      @QueryParam("supplyType") @Nullable String supplyType,
      @Context HttpHeaders headers,
      @BeanParam PageQuery page) {
    Caller user = caller.get();
    Supplies.Filter filter =
        new Supplies.Filter(
            Requests.filter(shipNode),
            Requests.filter(itemId),
            "",
            Refusal.parameter("supplyType", supplyType, SupplyField.SUPPLY_TYPE::parse),
            false);
    return Supplies.COLUMNS.reply(headers, page, paging -> supplies.list(user, filter, paging));
  }

  @GET
  @Path("nodes")
  @Needs(Permission.READ_ALL)
  public Page<NodeSettings.View> nodes(
      @QueryParam("retired") @Nullable String retired, @BeanParam PageQuery page) {
    return nodes.list(
        "",
        Boolean.TRUE.equals(Refusal.parameter("retired", retired, Flags::parse)),
        page.paging());
  }

  @GET
  @Path("nodes/{shipNode}")
  @Needs(Permission.READ_ALL)
  public NodeSettings.View node(@PathParam("shipNode") String shipNode) {
    return nodes.get(shipNode);
  }

  @PUT
  @Path("nodes/{shipNode}")
  @Consumes(APPLICATION_JSON)
  @Needs(Permission.OPERATE)
  public NodeSettings.View changeNode(
      @PathParam("shipNode") String shipNode, NodeSettings.@Nullable Values change) {
    return nodes.change(caller.get(), shipNode, Requests.body(change));
  }

  @DELETE
  @Path("nodes/{shipNode}")
  @Needs(Permission.OPERATE)
  public NodeSettings.View retireNode(@PathParam("shipNode") String shipNode) {
    return nodes.retire(caller.get(), shipNode);
  }
}
