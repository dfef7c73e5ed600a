package org.tallyhouse.inventory.adjust;

import java.util.List;
import java.util.stream.Stream;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.platform.Exported;

/**
 * What became of an adjustment.
 *
 * @param rows its rows of the ledger, of which there is at least one
 * @param repeat whether it had been booked before, by an earlier request with its AdjustmentID
 */
@Exported
public record AdjustmentResult(String shipNode, List<Booking> rows, boolean repeat) {

  public Booking.Sent sent() {
    return rows.getFirst().sent();
  }

  /** The attributes that all supplies that it was booked on have in common. */
  public SupplyKey key() {
    SupplyKey first = rows.getFirst().key();
    return rows.size() == 1
        ? first
        : SupplyKey.of(field ->
            own().allMatch(row -> row.key().text(field).equals(first.text(field)))
                ? first.text(field)
                : "");
  }

  /** The total quantity of those supplies before the adjustment. */
  public long held() {
    return own().mapToLong(Booking::held).sum();
  }

  /** Their total quantity after it. */
  public long quantity() {
    return own().mapToLong(Booking::quantity).sum();
  }

  /** The rows of the supplies that it went to itself. */
  Stream<Booking> own() {
    return rows.stream().filter(row -> row.role() != Booking.Role.REPLAY);
  }
}
