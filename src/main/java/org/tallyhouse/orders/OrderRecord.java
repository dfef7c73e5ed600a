package org.tallyhouse.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A row of order_record.
 *
 * @param position its place among the order's records of the same kind
 */
record OrderRecord(long orderId, RecordKind kind, String key, int position, String xml) {
  /** What tells a record from the others of its order. */
  record Id(RecordKind kind, String key) {}

  Id id() {
    return new Id(kind, key);
  }

  int bytes() {
    return xml.getBytes(UTF_8).length;
  }
}
