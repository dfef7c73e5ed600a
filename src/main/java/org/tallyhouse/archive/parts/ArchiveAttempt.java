package org.tallyhouse.archive.parts;

import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;

/**
 * One attempt to archive one version of an order. Batches of different attempts never mix.
 *
 * @param orderId distinguishes the order from one with the same number in another database
 * @param number the time of the attempt by the clock of the sender's database, in microseconds
 */
public record ArchiveAttempt(OrderKey key, long orderId, long version, long number) {
  /** Whether this attempt was made for the order's current version. */
  public boolean isOf(OrderHeader order) {
    return orderId == order.id() && version == order.version();
  }
}
