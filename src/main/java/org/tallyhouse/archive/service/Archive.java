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
 * An Archive Service. This server's own works in the caller's transaction; another's commits each
 * call.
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
   * Stores a batch. That of the order part comes last, with the manifest: if this returns for it,
   * the service has confirmed the whole order.
   */
  void send(Transaction tx, ArchiveAttempt attempt, RecordBatch batch, @Nullable String manifest);

  Optional<Contents> contents(Transaction tx, OrderKey key);

  /** Some records of a part, from batches that were each checked. */
  List<String> records(Transaction tx, ArchiveAttempt attempt, String part, int first, int last);

  /**
   * Deletes what is stored of an order up to a version, which must no longer be the current one.
   */
  void discard(Transaction tx, OrderKey key, long orderId, long version);
}
