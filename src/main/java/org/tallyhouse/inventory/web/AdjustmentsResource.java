package org.tallyhouse.inventory.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.CurrentCaller;
import org.tallyhouse.access.Needs;
import org.tallyhouse.access.Permission;
import org.tallyhouse.inventory.adjust.AdjustmentRequest;
import org.tallyhouse.inventory.adjust.AdjustmentResult;
import org.tallyhouse.inventory.adjust.Adjustments;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.platform.memory.RequestMemory;
import org.tallyhouse.platform.rest.Listing;
import org.tallyhouse.platform.rest.Requests;

/** adjustInventory over REST. */
@Path("inventory/adjustments")
@Produces(APPLICATION_JSON)
@Dependent
public class AdjustmentsResource {
  /** An adjustment with a key of usual length, with its booking and its part of the reply. */
  private static final long HEAP_PER_ITEM = 5 << 10;

  private static final Listing<Booking> SUPPLY =
      SupplyField.addColumns(new Listing<Booking>(), Booking::key)
          .column("Held", row -> Quantities.decimal(row.held()))
          .column("New", row -> Quantities.decimal(row.quantity()));
  private static final Listing<AdjustmentResult> COLUMNS =
      SupplyField.addColumns(
              new Listing<AdjustmentResult>().column("ShipNode", AdjustmentResult::shipNode),
              AdjustmentResult::key)
          .column("AdjustmentID", result -> result.sent().adjustmentId())
          .column("AdjustedAt", result -> result.sent().adjustedAt())
          .column("Held", result -> Quantities.decimal(result.held()))
          .column("New", result -> Quantities.decimal(result.quantity()))
          .column("Repeat", AdjustmentResult::repeat)
          .column(
              "Supplies",
              result ->
                  result.rows().size() == 1
                      ? null
                      : result.rows().stream().map(SUPPLY::json).toList());

  /** Where each adjustment went, and the names in the request that meant nothing. */
  public record Reply(List<Map<String, @Nullable Object>> items, Set<String> unknown) {}

  @Inject private Adjustments adjustments;
  @Inject private RequestMemory memory;
  @Inject private CurrentCaller caller;

  @POST
  @Needs(Permission.SEND)
  public Reply adjust(InputStream body, @Context HttpHeaders headers) throws IOException {
    AdjustmentRequest request =
        AdjustmentRequest.read(Requests.xml(body, headers), () -> memory.reserve(Long.MAX_VALUE));
    long forItems = request.adjustments().size() * HEAP_PER_ITEM;
    memory.reserve(forItems);
    List<AdjustmentResult> results =
        adjustments.adjust(
            caller.get(), request.adjustments(), more -> memory.reserve(forItems + more));
    return new Reply(results.stream().map(COLUMNS::json).toList(), request.unknown());
  }
}
