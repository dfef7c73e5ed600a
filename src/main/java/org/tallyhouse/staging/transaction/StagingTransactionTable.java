package org.tallyhouse.staging.transaction;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** The queries on staging_transaction. Its rows are written through {@link StagingTransaction}. */
public final class StagingTransactionTable {
  private static final String BY_GUID =
      "SELECT id, external_system_id FROM staging_transaction WHERE guid = ?";
  private static final String LEFT_OPEN =
      "SELECT id FROM staging_transaction"
          + Where.using("staging_transaction_status")
          + "WHERE status = 'OPEN' AND id < ? AND touched_at < ? ORDER BY status, id DESC";
  private static final String FINISHED =
      "SELECT id FROM staging_transaction"
          + Where.using("staging_transaction_newest")
          + "WHERE id < ? AND touched_at < ?"
          + " AND status IN ('PROCESSED', 'ABORTED', 'EXPIRED', 'FAILED') ORDER BY id DESC";

  record Ids(long transactionId, long externalSystemId) {}

  private StagingTransactionTable() {}

  static Optional<Ids> findIds(Transaction tx, UUID guid) {
    return tx.one(BY_GUID, row -> new Ids(row.getLong(1), row.getLong(2)), guid.toString());
  }

  /** A page of transactions, newest first. A filter that is null matches all. */
  public static Page<StagingTransaction> page(
      Transaction tx,
      @Nullable Long externalSystemId,
      @Nullable ProcessingStatus status,
      Paging paging) {
    Where where =
        new Where()
            .and("id < ?", paging.number(0, Long.MAX_VALUE))
            .and("external_system_id = ?", externalSystemId)
            .and("status = ?", status);
    String index = externalSystemId != null ? "system" : status != null ? "status" : "newest";
    String sql =
        "FROM staging_transaction"
            + Where.using("staging_transaction_" + index)
            + where.sql()
            + "ORDER BY id DESC"
            + Where.first(paging.fetch());
    return paging.page(
        tx.select(StagingTransaction.class, sql, where.parameters()), last -> List.of(last.id()));
  }

  /** The ids of open transactions whose last call was before a time, newest first. */
  public static List<Long> idleSince(
      Transaction tx, Instant time, @Nullable Long belowId, int limit) {
    return ids(tx, LEFT_OPEN, time, belowId, limit);
  }

  /** The ids of transactions that ended before a time, newest first. */
  public static List<Long> finishedBefore(
      Transaction tx, Instant time, @Nullable Long belowId, int limit) {
    return ids(tx, FINISHED, time, belowId, limit);
  }

  private static List<Long> ids(
      Transaction tx, String sql, Instant time, @Nullable Long belowId, int limit) {
    return tx.list(
        sql + Where.first(limit),
        row -> row.getLong(1),
        requireNonNullElse(belowId, Long.MAX_VALUE),
        time);
  }
}
