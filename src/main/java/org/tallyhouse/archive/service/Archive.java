package org.tallyhouse.archive.service;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.archive.parts.ArchiveAttempt;
import org.tallyhouse.archive.parts.Manifest;
import org.tallyhouse.archive.parts.RecordBatch;
import org.tallyhouse.orders.store.OrderKey;

/**
 * The Archive Service of another server, which commits each call by itself. A call can take a
 * minute, so make none while a transaction is open.
 */
public interface Archive extends ArchiveReader {
  /** The HTTP header in which a service sends the checksum of the records in its reply. */
  String CHECKSUM_HEADER = "Batch-Checksum";

  /**
   * What is stored of an order that the service has confirmed.
   *
   * @param manifest as {@link Manifest#text} wrote it
   */
  record Contents(ArchiveAttempt attempt, String manifest, List<RecordBatch.Label> batches) {}

  /**
   * Stores a batch. The batch of the part "order" is sent last, with the manifest. Once that call
   * returns, the service has checked and confirmed the whole order.
   */
  void send(ArchiveAttempt attempt, RecordBatch batch, @Nullable String manifest);

  /** Deletes an order's copies up to a version. The order must no longer need that version. */
  void discard(OrderKey key, long orderId, long version);
}
