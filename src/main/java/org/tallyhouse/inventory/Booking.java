package org.tallyhouse.inventory;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;

/**
 * An adjustment as it was booked.
 *
 * @param given the change, or for ABSOLUTE the count
 * @param held the supply's quantity before; the same as {@code quantity} if a newer count covers it
 * @param digest a hash of what was sent, by which a retry is known
 */
@Exported
public record Booking(
    int nodeId,
    Instant bookedAt,
    Instant adjustedAt,
    Kind kind,
    SupplyKey key,
    long given,
    long held,
    long quantity,
    String user,
    @Nullable String reasonCode,
    @Nullable String reasonText,
    @Nullable String adjustmentId,
    @Nullable String digest) {

  /** The AdjustmentType. */
  public enum Kind {
    /** A change of a supply's quantity. */
    ADJUSTMENT,
    /** A count of one supply. */
    ABSOLUTE
  }

  /** Whether this is a count that takes the place of another. */
  public boolean replaces(CountTime count) {
    return kind == Kind.ABSOLUTE && new CountTime(adjustedAt, bookedAt).isAfter(count);
  }

  /** What this adds to a count: its change, if it was made after that. */
  public long addsTo(CountTime count) {
    return kind == Kind.ADJUSTMENT && adjustedAt.isAfter(count.countedAt()) ? given : 0;
  }
}
