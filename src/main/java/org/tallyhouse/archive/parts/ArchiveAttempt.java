package org.tallyhouse.archive.parts;

import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;

/**
 * One try at archiving one version of an order. Batches of different tries never mix.
 *
 * @param orderId tells the order from one of the same number in another database
 * @param number the time of the try by the sender's database, in microseconds
 */
public record ArchiveAttempt(OrderKey key, long orderId, long version, long number) {
  /** Whether this archived the order as it stands. */
  public boolean isOf(OrderHeader order) {
    return orderId == order.id() && version == order.version();
  }
}
