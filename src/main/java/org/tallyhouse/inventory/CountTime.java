package org.tallyhouse.inventory;

import java.time.Instant;

/** Orders counts: by when they were taken, and at one time by when they were received. */
public record CountTime(Instant countedAt, Instant receivedAt) {
  /** Where an adjustment stands among counts: one at its exact time already includes it. */
  public static CountTime ofAdjustment(Instant adjustedAt) {
    return new CountTime(adjustedAt, Instant.MIN);
  }

  public boolean isAfter(CountTime other) {
    return countedAt.equals(other.countedAt)
        ? receivedAt.isAfter(other.receivedAt)
        : countedAt.isAfter(other.countedAt);
  }
}
