package org.tallyhouse.inventory.adjust;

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
import org.tallyhouse.inventory.Quantities;
import org.tallyhouse.inventory.SupplyField;
import org.tallyhouse.platform.rest.Listing;
import org.tallyhouse.platform.rest.Requests;

/** adjustInventory over REST. */
@Path("inventory/adjustments")
@Produces(APPLICATION_JSON)
@Dependent
public class AdjustmentsResource {
  private static final Listing<Adjustments.Result> COLUMNS =
      SupplyField.addColumns(
              new Listing<Adjustments.Result>().column("ShipNode", Adjustments.Result::shipNode),
              result -> result.booking().key())
          .column("AdjustmentID", result -> result.booking().adjustmentId())
          .column("AdjustedAt", result -> result.booking().adjustedAt())
          .column("Held", result -> Quantities.decimal(result.booking().held()))
          .column("New", result -> Quantities.decimal(result.booking().quantity()))
          .column("Repeat", Adjustments.Result::repeat);

  /** Where each adjustment went, and the names in the request that meant nothing. */
  public record Reply(List<Map<String, @Nullable Object>> items, Set<String> unknown) {}

  @Inject private Adjustments adjustments;
  @Inject private CurrentCaller caller;

  @POST
  @Needs(Permission.SEND)
  public Reply adjust(InputStream body, @Context HttpHeaders headers) throws IOException {
    AdjustmentRequest request = AdjustmentRequest.read(Requests.xml(body, headers));
    List<Adjustments.Result> results = adjustments.adjust(caller.get(), request.adjustments());
    return new Reply(results.stream().map(COLUMNS::json).toList(), request.unknown());
  }
}
