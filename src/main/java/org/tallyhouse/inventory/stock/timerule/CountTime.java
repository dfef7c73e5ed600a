package org.tallyhouse.inventory.stock.timerule;

import java.time.Instant;
import java.util.Comparator;

/**
 * The place of a count or an adjustment in the order in which they are replayed. Counts of the same
 * time are ordered by when they were received. Changes of that time come before all of them,
 * because a count includes such changes.
 */
public record CountTime(Instant countedAt, Instant receivedAt) implements Comparable<CountTime> {
  private static final Comparator<CountTime> ORDER =
      Comparator.comparing(CountTime::countedAt).thenComparing(CountTime::receivedAt);

  /** The place before every count of a time. */
  public static CountTime before(Instant time) {
    return new CountTime(time, Instant.MIN);
  }

  public static CountTime ofAdjustment(Booking.Kind kind, Instant adjustedAt, Instant bookedAt) {
    return kind == Booking.Kind.ABSOLUTE ? new CountTime(adjustedAt, bookedAt) : before(adjustedAt);
  }

  public boolean isAfter(CountTime other) {
    return compareTo(other) > 0;
  }

  @Override
  public int compareTo(CountTime other) {
    return ORDER.compare(this, other);
  }
}
