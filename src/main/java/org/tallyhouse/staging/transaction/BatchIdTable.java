package org.tallyhouse.staging.transaction;

import jakarta.ws.rs.DELETE;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.staging.rows.CheckedRow;
import org.tallyhouse.staging.rows.ChunkFormat;

/**
 * A call that has a BatchId.
 *
 * @param digest of its rows, by which a repeat is told from another call with the same id
 */
public record BatchIdTable(long transactionId, String entity, String id, String digest) {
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

  static BatchIdTable of(long transactionId, EntityType type, String id, List<CheckedRow> rows) {
    MessageDigest digest = DigestUtils.getSha256Digest();
    digest.update(ChunkFormat.packRows(type, rows.stream().map(CheckedRow::row).toList()));
    // A row that was mended by dropping a bad field has the same values as before.
    rows.forEach(row -> digest.update((byte) row.errors().size()));
    return new BatchIdTable(
        transactionId, type.name(), id, HexFormat.of().formatHex(digest.digest()));
  }

  /** Where its rows begin, if this call was made before. */
  Optional<Integer> earlierPosition(Transaction tx) {
    return tx.one(
        FIND,
        row -> {
          if (!row.getString(1).equals(digest)) {
            throw FaultCode.BATCH_ID_REUSED.because(
                "An earlier call had this BatchId and other rows; give each call its own BatchId.");
          }
          return row.getInt(2);
        },
        transactionId,
        entity,
        id);
  }

  void record(Transaction tx, int firstPosition) {
    tx.update(INSERT, transactionId, entity, id, digest, firstPosition);
  }

  public static void deleteAll(Transaction tx, long transactionId) {
    tx.update(DELETE, transactionId);
  }
}
