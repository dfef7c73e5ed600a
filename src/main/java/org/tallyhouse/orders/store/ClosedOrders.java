package org.tallyhouse.orders.store;

import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * The live orders that are ready for the archive: closed, with no open hold, and long unchanged.
 *
 * @param statuses in any letter case; at least one
 * @param enterpriseCode "" for all
 */
@Exported
public record ClosedOrders(List<String> statuses, String enterpriseCode, Instant unchangedSince) {
  private static final String INDEX = Where.using("order_header_changed");

  /**
   * A page of them, the longest unchanged first.
   *
   * @param narrow adds conditions on rollout_version, each beginning with AND
   */
  public List<OrderHeader> page(
      Transaction tx, Consumer<QueryBuilder> narrow, @Nullable OrderHeader after, int limit) {
    QueryBuilder query = query(OrderHeaderTable.SELECT);
    if (after != null) {
      Instant changed = after.changedAt();
      query.append(
          "AND changed_at >= ? AND (changed_at > ? OR id > ?)", changed, changed, after.id());
    }
    narrow.accept(query);
    query.append("ORDER BY archived, changed_at, id").limit(limit);
    return tx.list(query.sql(), OrderHeaderTable::read, query.parameters());
  }

  public List<PendingJobs.Count> countByRolloutVersion(Transaction tx) {
    QueryBuilder query =
        query("SELECT rollout_version, COUNT(*) FROM order_header")
            .append("GROUP BY rollout_version");
    return tx.list(query.sql(), PendingJobs::read, query.parameters());
  }

  private QueryBuilder query(String select) {
    QueryBuilder query =
        new QueryBuilder(select + INDEX)
            .append("WHERE archived = 0 AND changed_at <= ? AND open_holds = 0", unchangedSince)
            .append(
                "AND status_key IN (?" + ",?".repeat(statuses.size() - 1) + ")",
                statuses.stream().map(OrderHeader::statusKey).toArray());
    return enterpriseCode.isEmpty()
        ? query
        : query.append("AND enterprise_code = ?", enterpriseCode);
  }
}
