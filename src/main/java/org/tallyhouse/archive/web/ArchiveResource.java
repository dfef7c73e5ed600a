package org.tallyhouse.archive.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.archive.orders.ArchivedOrders;
import org.tallyhouse.archive.orders.OrderDocuments;
import org.tallyhouse.archive.orders.OrderRestore;
import org.tallyhouse.orders.change.OrderIntake;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.memory.RequestMemory;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.PageQuery;

/** The parts of archived orders, and restoring, over REST. */
@Path("archive/orders/{enterpriseCode}/{orderNo}")
@Produces(APPLICATION_JSON)
@Dependent
public class ArchiveResource {
  @Inject private ArchivedOrders orders;
  @Inject private OrderRestore restore;
  @Inject private OrderDocuments documents;
  @Inject private RequestMemory memory;
  @Inject private CurrentCaller caller;

  @GET
  @Needs(Permission.READ_ALL)
  @Operation(summary = "An archived order's parts and their batches")
  public ArchivedOrders.Layout layout(
      @PathParam("enterpriseCode") String enterpriseCode, @PathParam("orderNo") String orderNo) {
    return orders.layout(OrderKey.of(enterpriseCode, orderNo));
  }

  @GET
  @Path("parts/{name}")
  @Needs(Permission.READ_ALL)
  @Operation(summary = "The records of one part")
  public Page<ArchivedOrders.PartRecord> records(
      @PathParam("enterpriseCode") String enterpriseCode,
      @PathParam("orderNo") String orderNo,
      @PathParam("name") String name,
      @BeanParam PageQuery page) {
    return orders.records(withMemory(enterpriseCode, orderNo), name, page.paging());
  }

  @POST
  @Path("restore")
  @Needs(Permission.OPERATE)
  @Operation(summary = "Makes an archived order live again")
  public OrderIntake.Receipt restore(
      @PathParam("enterpriseCode") String enterpriseCode, @PathParam("orderNo") String orderNo) {
    return restore.restore(caller.get(), withMemory(enterpriseCode, orderNo));
  }

  /** The key of an order, once the request has the memory to read it. */
  private OrderKey withMemory(String enterpriseCode, String orderNo) {
    OrderKey key = OrderKey.of(enterpriseCode, orderNo);
    memory.reserve(documents.heapFor(key));
    return key;
  }
}
