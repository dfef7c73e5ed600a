package org.tallyhouse.orders.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.orders.change.OrderIntake;
import org.tallyhouse.orders.change.OrderOutcome;
import org.tallyhouse.orders.store.OrderSearch;
import org.tallyhouse.platform.memory.RequestMemory;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.rest.PageQuery;
import org.tallyhouse.platform.rest.Requests;

/** Sending and searching orders over REST. */
@Path("orders")
@Produces(APPLICATION_JSON)
@Dependent
public class OrdersResource {
  @Inject private OrderIntake intake;
  @Inject private OrderSearch search;
  @Inject private RequestMemory memory;
  @Inject private CurrentCaller caller;

  @POST
  @Needs(Permission.SEND)
  @Operation(summary = "Creates or replaces an order from an <Order> document")
  public Response save(InputStream body, @Context HttpHeaders headers) throws IOException {
    OrderIntake.Receipt receipt =
        intake.save(caller.get(), Requests.xml(body, headers), memory::reserve);
    URI address =
        URI.create(
            "orders/" + segment(receipt.enterpriseCode()) + "/" + segment(receipt.orderNo()));
    return (receipt.outcome() == OrderOutcome.CREATED ? Response.created(address) : Response.ok())
        .entity(receipt)
        .build();
  }

  @GET
  @Needs(Permission.READ_ALL)
  @Operation(summary = "Order Search: live and archived orders, newest first")
  public Page<OrderSearch.Hit> find(
      @QueryParam("enterpriseCode") @Nullable String enterpriseCode,
      @QueryParam("orderNo") @Nullable String orderNo,
      @QueryParam("customerNo") @Nullable String customerNo,
      @QueryParam("status") @Nullable String status,
      @QueryParam("from") @Nullable String from,
      @QueryParam("to") @Nullable String to,
      @BeanParam PageQuery page) {
    return search.find(
        new OrderSearch.Filter(
            enterpriseCode,
            orderNo,
            customerNo,
            status,
            Requests.time("from", from),
            Requests.time("to", to)),
        page.paging());
  }

  /** Encodes a path segment. UriBuilder would leave a semicolon, which cuts the segment short. */
  private static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
