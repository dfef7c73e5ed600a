package org.tallyhouse.api;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the change feed in an agent's transaction. Get it from {@link AgentContext#service}.
 *
 * <p>Store each batch's cursor in the transaction that handles the batch. Every change is then
 * handled exactly once. A cursor has at most 4,000 characters, all of them ASCII.
 */
public interface StockChanges {
  /**
   * One change of a supply.
   *
   * @param supply as it was after the change
   * @param held its quantity before
   * @param cause LOAD, ADJUSTMENT, ABSOLUTE or REPLAY
   * @param time when it was booked
   */
  record Change(
      String shipNode,
      String itemId,
      Stock.Supply supply,
      BigDecimal held,
      String cause,
      Instant time) {}

  /**
   * Some changes, oldest first. Only an empty batch means that there are no more for now.
   *
   * @param next the cursor after them
   */
  record Batch(List<Change> changes, String next) {}

  /** Thrown if changes after a cursor have been purged. Begin again from {@link #now}. */
  final class CursorExpired extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CursorExpired(String message) {
      super(message);
    }
  }

  /** The cursor after all changes so far. */
  String now();

  /**
   * The next changes of all ship nodes.
   *
   * @param after a cursor, or null for the oldest change that is kept
   * @param limit at least 1. A batch has at most 1,000 changes
   */
  Batch read(@Nullable String after, int limit);
}
