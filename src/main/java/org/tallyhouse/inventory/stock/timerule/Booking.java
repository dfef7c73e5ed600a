package org.tallyhouse.inventory.stock.timerule;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.supply.SupplyPattern;
import org.tallyhouse.platform.Exported;

/**
 * A row of the ledger, which says what an adjustment did to one supply. An adjustment has a row for
 * each supply that it changed, and has one row even if it changed nothing.
 *
 * @param held the supply's quantity before; the same as {@code quantity} if a newer count covers it
 * @param heldAvailability the supply's AvailabilityType before
 * @param note why the change is not simply what was sent
 */
@Exported
public record Booking(
    int nodeId,
    Instant bookedAt,
    Role role,
    Sent sent,
    SupplyKey key,
    long held,
    long quantity,
    String heldAvailability,
    String availability,
    @Nullable String note) {

  /** The AdjustmentType. */
  public enum Kind {
    /** A change of the quantity. */
    ADJUSTMENT,
    /** A count of the supplies that it matches. */
    ABSOLUTE
  }

  /** Which of an adjustment's rows this is. */
  public enum Role {
    /** The row that stands for the adjustment itself. */
    FIRST,
    /** A further supply that the adjustment was booked on. */
    FURTHER,
    /** A supply that changed because the adjustment came late, and later ones were replayed. */
    REPLAY
  }

  /**
   * An adjustment as it was sent, but with the time that is used for it, which may have been
   * corrected or filled in.
   *
   * @param given the change, or for ABSOLUTE the count
   * @param digest a hash of what was sent, by which a retry is known
   */
  public record Sent(
      Instant adjustedAt,
      Kind kind,
      SupplyPattern pattern,
      long given,
      @Nullable String availability,
      String user,
      @Nullable String reasonCode,
      @Nullable String reasonText,
      @Nullable String adjustmentId,
      @Nullable String digest) {}

  public long change() {
    return quantity - held;
  }

  /** Whether the adjustment comes after a count in the order of times. */
  public boolean isAfter(CountTime count) {
    return CountTime.ofAdjustment(sent.kind(), sent.adjustedAt(), bookedAt).isAfter(count);
  }
}
