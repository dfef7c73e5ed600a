package org.tallyhouse.staging.transaction;

import jakarta.ws.rs.DELETE;
import java.util.Optional;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.schema.EntityType;

/**
 * The table staging_batch. It remembers each call that had a BatchId, so that a repeat of the call
 * can get the same reply without saving its rows again.
 */
public final class BatchIdTable {
  private static final String FIND =
      "SELECT digest, first_position FROM staging_batch"
          + Where.using("staging_batch_key")
          + "WHERE transaction_id = ? AND entity = ? AND batch_id = ?";
  private static final String INSERT =
      """
      INSERT INTO staging_batch (transaction_id, entity, batch_id, digest, first_position)
      VALUES (?, ?, ?, ?, ?)
      """;
  private static final String DELETE = "DELETE FROM staging_batch WHERE transaction_id = ?";

  /**
   * What is remembered of a call.
   *
   * @param digest a digest of its rows, which tells a repeat from a different call with the same id
   * @param firstPosition the position at which its rows were stored
   */
  record Entry(String digest, int firstPosition) {}

  private BatchIdTable() {}

  static Optional<Entry> find(Transaction tx, long transactionId, EntityType type, String batchId) {
    return tx.one(
        FIND,
        row -> new Entry(row.getString(1), row.getInt(2)),
        transactionId,
        type.name(),
        batchId);
  }

  static void insert(
      Transaction tx, long transactionId, EntityType type, String batchId, Entry entry) {
    tx.update(INSERT, transactionId, type.name(), batchId, entry.digest, entry.firstPosition);
  }

  public static void deleteAll(Transaction tx, long transactionId) {
    tx.update(DELETE, transactionId);
  }
}
