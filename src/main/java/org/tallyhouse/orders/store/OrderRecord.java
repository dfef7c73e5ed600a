package org.tallyhouse.orders.store;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A row of order_record.
 *
 * @param position its place among the order's records of the same kind
 */
public record OrderRecord(long orderId, RecordKind kind, String key, int position, String xml) {
  /** Identifies a record within its order. */
  public record Id(RecordKind kind, String key) {}

  public Id id() {
    return new Id(kind, key);
  }

  public int bytes() {
    return xml.getBytes(UTF_8).length;
  }
}
