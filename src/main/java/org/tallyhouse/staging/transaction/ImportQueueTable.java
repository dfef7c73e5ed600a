package org.tallyhouse.staging.transaction;

import jakarta.ws.rs.DELETE;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The table staging_queue, which has a row for each transaction in the {@link ImportQueue}. */
public final class ImportQueueTable {
  private static final String INSERT =
      """
      INSERT INTO staging_queue (lane, committed_at, transaction_id, rollout_version)
      VALUES (?, ?, ?, ?)
      """;
  private static final String DELETE =
      "DELETE FROM staging_queue WHERE lane = ? AND committed_at = ?";
  private static final String EARLIER =
      "SELECT 1 FROM staging_queue"
          + Where.using("staging_queue_key")
          + "WHERE lane = ? AND committed_at < ?"
          + Where.first(1);
  private static final String MOVE =
      "UPDATE staging_queue SET lane = ? WHERE lane = ? AND committed_at = ?";

  /**
   * Finds the oldest commit of each lane. The inner query ignores rollout versions on purpose,
   * since an earlier commit of another version must be imported first too.
   */
  private static final String FIRST_OF_EACH_LANE =
      """
      SELECT transaction_id, committed_at FROM staging_queue
      WHERE committed_at > ?
        AND committed_at IN (SELECT MIN(committed_at) FROM staging_queue GROUP BY lane)
      """;

  private static final String COUNT =
      "SELECT rollout_version, COUNT(*) FROM staging_queue GROUP BY rollout_version";

  /** A queued transaction, with the time of its commit in microseconds. */
  public record Entry(long transactionId, long committedAt) {}

  private ImportQueueTable() {}

  static void insert(Transaction tx, StagingTransaction transaction, long rolloutVersion) {
    tx.update(
        INSERT, transaction.lane(), transaction.committedAt(), transaction.id(), rolloutVersion);
  }

  static void delete(Transaction tx, StagingTransaction transaction) {
    tx.update(DELETE, transaction.lane(), transaction.committedAt());
  }

  static void move(Transaction tx, StagingTransaction transaction, long newLane) {
    tx.update(MOVE, newLane, transaction.lane(), transaction.committedAt());
  }

  /** Whether no earlier commit, of any rollout version, waits in the transaction's lane. */
  public static boolean isFirstInLane(Transaction tx, StagingTransaction transaction) {
    return tx.number(EARLIER, transaction.lane(), transaction.committedAt()) == 0;
  }

  /**
   * The first entry of each lane, oldest first.
   *
   * @param narrow appends conditions on rollout_version, each beginning with AND
   */
  public static List<Entry> firstOfEachLane(
      Transaction tx, Consumer<QueryBuilder> narrow, @Nullable Entry after, int limit) {
    QueryBuilder query =
        new QueryBuilder(FIRST_OF_EACH_LANE, after == null ? 0 : after.committedAt());
    narrow.accept(query);
    query.append("ORDER BY committed_at").limit(limit);
    return tx.list(
        query.sql(), row -> new Entry(row.getLong(1), row.getLong(2)), query.parameters());
  }

  public static List<PendingJobs.Count> countByRolloutVersion(Transaction tx) {
    return tx.list(COUNT, PendingJobs::read);
  }
}
