package org.tallyhouse.platform.memory;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work's share of the {@link MemoryBudget}, for work that learns its need on the way.
 */
public final class Reservation implements AutoCloseable {
  private final MemoryBudget budget;
  private final String owner;
  private final Duration patience;
  private MemoryBudget.@Nullable Share share;

  /** Holds nothing at first. */
  public Reservation(MemoryBudget budget, String owner, Duration patience) {
    this.budget = budget;
    this.owner = owner;
    this.patience = patience;
  }

  /**
   * Makes the share at least this large, or refuses as busy. A smaller share is given back first,
   * so that two that grow cannot wait for each other. Call this while little is held, and outside
   * any transaction.
   */
  public void atLeast(long bytes) {
    if (share == null || share.bytes() < Math.min(bytes, budget.ownerLimit())) {
      close();
      share = budget.take(owner, bytes, patience);
    }
  }

  /** Gives back all but so many bytes. */
  public void atMost(long bytes) {
    if (share != null) {
      share.shrinkTo(bytes);
    }
  }

  @Override
  public void close() {
    atMost(0);
  }
}
