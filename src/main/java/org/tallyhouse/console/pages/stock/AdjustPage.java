package org.tallyhouse.console.pages.stock;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.tallyhouse.access.Permission;
import org.tallyhouse.console.ConsolePage;
import org.tallyhouse.console.Formats;
import org.tallyhouse.inventory.adjust.Adjustment;
import org.tallyhouse.inventory.adjust.AdjustmentResult;
import org.tallyhouse.inventory.adjust.Adjustments;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.timerule.Booking;

/** Books one adjustment, on exactly the supply that the form shows. */
@Named
@RequestScoped
public class AdjustPage extends ConsolePage<List<String>> {
  private static final String ID = "AdjustmentID";

  @Inject private Adjustments adjustments;
  @Inject private Formats formats;

  /** The attributes that can tell a supply from the others of its item. */
  @Override
  protected List<String> read() {
    return SupplyField.ALL.stream()
        .filter(field -> !field.isRequired())
        .map(SupplyField::xmlName)
        .toList();
  }

  @Override
  protected void prefill(List<String> shown, Map<String, String> fields) {
    fields.put("ShipNode", query.text("ShipNode"));
    SupplyField.ALL.forEach(field -> fields.put(field.xmlName(), query.text(field.xmlName())));
    // A form that is sent twice is booked once.
    fields.put(ID, "console-" + UUID.randomUUID());
  }

  public void book() {
    act(
        Permission.OPERATE,
        () -> {
          AdjustmentResult result =
              adjustments
                  .adjust(caller(), List.of(Adjustment.of(getForm()).exactly()), memory::reserve)
                  .getFirst();
          Booking booking = result.rows().getFirst();
          return new FormResult(
              "The supply at %s went from %s to %s."
                  .formatted(
                      result.shipNode(),
                      formats.quantity(booking.held()),
                      formats.quantity(booking.quantity())),
              links.one("item", booking.key().itemId()));
        });
  }
}
