package org.tallyhouse.archive.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_XML;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.archive.orders.OrderDocuments;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.memory.RequestMemory;

/** An order's document over REST, wherever the order is. */
@Path("orders/{enterpriseCode}/{orderNo}")
@Dependent
public class OrderDocumentResource {
  @Inject private OrderDocuments documents;
  @Inject private RequestMemory memory;

  @GET
  @Needs(Permission.READ_ALL)
  @Operation(summary = "An <Order> document, live or archived")
  public Response read(
      @PathParam("enterpriseCode") String enterpriseCode, @PathParam("orderNo") String orderNo) {
    OrderKey key = OrderKey.of(enterpriseCode, orderNo);
    memory.reserve(documents.heapFor(key));
    byte[] xml = documents.xml(key).getBytes(UTF_8);
    return Response.ok(xml, APPLICATION_XML + ";charset=UTF-8").build();
  }
}
