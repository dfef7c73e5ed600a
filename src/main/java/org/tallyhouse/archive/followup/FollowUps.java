package org.tallyhouse.archive.followup;

import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.archive.exits.UserExits;
import org.tallyhouse.archive.parts.PartPlan;
import org.tallyhouse.archive.service.ArchivedCopy;
import org.tallyhouse.archive.service.Archives;
import org.tallyhouse.orders.change.LiveOrders;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * The table archive_follow_up, and the doing of what it holds. Whoever deletes a row owns its task,
 * so a restore and a deletion of live rows never both take effect.
 */
@Service
public class FollowUps {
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
      VALUES (?, ?, ?, ?, ?, ?, ?)""";
  private static final String TAKE =
      "DELETE FROM archive_follow_up WHERE order_id = ? AND order_version = ? AND task = ?";

  private final LiveOrders live;
  private final Archives archives;
  private final UserExits exits;
  private final RolloutVersion rollout;

  @Inject
  public FollowUps(LiveOrders live, Archives archives, UserExits exits, RolloutVersion rollout) {
    this.live = live;
    this.archives = archives;
    this.exits = exits;
    this.rollout = rollout;
  }

  public void add(Transaction tx, List<FollowUp> followUps) {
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
                rollout.number()));
  }

  /** Adds that another server's copy of a version is to be discarded, unless that is known. */
  public FollowUp addDiscard(Transaction tx, OrderHeader order, Instant now) {
    FollowUp discard = FollowUp.of(FollowUp.Task.DISCARD_COPY, order, now);
    tx.update(TAKE, order.id(), order.version(), discard.task());
    add(tx, List.of(discard));
    return discard;
  }

  /** Drops what was to follow an order's archival, or waits for it if it is being done. */
  public void cancel(Transaction tx, OrderHeader order) {
    tx.update(TAKE, order.id(), order.version(), FollowUp.Task.DELETE_ROWS);
    tx.update(TAKE, order.id(), order.version(), FollowUp.Task.SUCCESS_EXIT);
  }

  /**
   * A page of what is due.
   *
   * @param narrow adds conditions on rollout_version, each beginning with AND
   */
  public List<FollowUp> due(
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
    return tx.list(query.sql(), FollowUps::read, query.parameters());
  }

  public List<PendingJobs.Count> countDueByRolloutVersion(Transaction tx, Instant now) {
    return tx.list(COUNT, PendingJobs::read, now);
  }

  /** Does a follow-up, unless it has been done or cancelled. */
  public void execute(Transaction tx, FollowUp followUp) {
    if (tx.update(TAKE, followUp.orderId(), followUp.version(), followUp.task()) == 0) {
      return;
    }
    OrderKey key = followUp.key();
    switch (followUp.task()) {
      case DELETE_ROWS -> {
        OrderHeader order = live.header(tx, key).orElseThrow();
        // The rows were kept as a safety net, so they go only if the archive can be read whole.
        archives.copyOf(tx, order).xml();
        live.deleteRows(tx, List.of(order));
      }
      case SUCCESS_EXIT -> {
        ArchivedCopy copy = archives.copyOf(tx, live.header(tx, key).orElseThrow());
        exits.succeeded(tx, key, copy.records(PartPlan.EXTERNAL_DATA));
      }
      case DISCARD_COPY ->
          archives
              .remote()
              .ifPresent(remote -> remote.discard(tx, key, followUp.orderId(), followUp.version()));
    }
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
