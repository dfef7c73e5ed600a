package org.tallyhouse.archive.service;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.archive.parts.ArchiveAttempt;
import org.tallyhouse.archive.parts.Manifest;
import org.tallyhouse.archive.parts.RecordBatch;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.db.Transaction;

/**
 * An Archive Service. This server's own service works within the caller's transaction. A service on
 * another server commits each call by itself.
 */
public interface Archive {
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
  void send(Transaction tx, ArchiveAttempt attempt, RecordBatch batch, @Nullable String manifest);

  Optional<Contents> contents(Transaction tx, OrderKey key);

  /** Reads a range of a part's records, and verifies the checksum of each batch that it reads. */
  List<String> records(Transaction tx, ArchiveAttempt attempt, String part, int first, int last);

  /** Deletes an order's copies up to a version. The order must no longer need that version. */
  void discard(Transaction tx, OrderKey key, long orderId, long version);
}
