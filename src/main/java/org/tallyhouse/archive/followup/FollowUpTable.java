package org.tallyhouse.archive.followup;

import jakarta.ws.rs.DELETE;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The table archive_follow_up, which has a row for each {@link FollowUp} that is not yet done. */
public final class FollowUpTable {
  private static final String FROM =
      " FROM archive_follow_up" + Where.using("archive_follow_up_due");
  private static final String DUE =
      "SELECT task, enterprise_code, order_no, order_id, order_version, due_at"
          + FROM
          + "WHERE due_at <= ?";
  private static final String AFTER =
      "AND due_at >= ? AND (due_at > ? OR order_id > ? OR (order_id = ? AND task > ?))";
  private static final String COUNT =
      "SELECT rollout_version, COUNT(*)" + FROM + "WHERE due_at <= ? GROUP BY rollout_version";
  private static final String INSERT =
      """
      INSERT INTO archive_follow_up
        (order_id, order_version, task, enterprise_code, order_no, due_at, rollout_version)
      VALUES (?, ?, ?, ?, ?, ?, ?)\
      """;
  private static final String DELETE =
      "DELETE FROM archive_follow_up WHERE order_id = ? AND order_version = ? AND task = ?";

  private FollowUpTable() {}

  static void insert(Transaction tx, List<FollowUp> followUps, long rolloutVersion) {
    tx.batch(
        INSERT,
        followUps,
        f ->
            Transaction.values(
                f.orderId(),
                f.version(),
                f.task(),
                f.key().enterpriseCode(),
                f.key().orderNo(),
                f.due(),
                rolloutVersion));
  }

  /** Deletes a follow-up, and returns whether it was there. */
  static boolean delete(Transaction tx, long orderId, long version, FollowUp.Task task) {
    return tx.update(DELETE, orderId, version, task) > 0;
  }

  /**
   * A page of what is due.
   *
   * @param narrow adds conditions on rollout_version, each beginning with AND
   */
  public static List<FollowUp> due(
      Transaction tx,
      Instant now,
      Consumer<QueryBuilder> narrow,
      @Nullable FollowUp after,
      int limit) {
    QueryBuilder query = new QueryBuilder(DUE, now);
    if (after != null) {
      query.append(AFTER, after.due(), after.due(), after.orderId(), after.orderId(), after.task());
    }
    narrow.accept(query);
    query.append("ORDER BY due_at, order_id, task").limit(limit);
    return tx.list(query.sql(), FollowUpTable::read, query.parameters());
  }

  public static List<PendingJobs.Count> countDueByRolloutVersion(Transaction tx, Instant now) {
    return tx.list(COUNT, PendingJobs::read, now);
  }

  private static FollowUp read(ResultSet row) throws SQLException {
    return new FollowUp(
        FollowUp.Task.valueOf(row.getString(1)),
        new OrderKey(row.getString(2), row.getString(3)),
        row.getLong(4),
        row.getLong(5),
        Micros.toInstant(row.getLong(6)));
  }
}
