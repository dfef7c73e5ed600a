package org.tallyhouse.archive.followup;

import java.time.Instant;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;

/** Something left to do for a version of an order, once that has been archived or restored. */
public record FollowUp(Task task, OrderKey key, long orderId, long version, Instant due) {
  /** What is to be done. */
  public enum Task {
    /** Delete the live rows, after the delay for which they were kept. */
    DELETE_ROWS,
    /** Call the success user exits. */
    SUCCESS_EXIT,
    /** Delete another server's copy of a version that is no longer current. */
    DISCARD_COPY
  }

  public static FollowUp of(Task task, OrderHeader order, Instant due) {
    return new FollowUp(task, order.key(), order.id(), order.version(), due);
  }
}
