package org.tallyhouse.orders.store;

import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.db.Transaction;

/**
 * Selects the live orders that are ready for the archive: those that are closed, have no open hold,
 * and have not changed since a given time.
 *
 * @param statuses the statuses that count as closed, in any letter case; at least one
 * @param enterpriseCode the one enterprise to select, or "" for all
 */
@Exported
public record ClosedOrders(List<String> statuses, String enterpriseCode, Instant unchangedSince) {

  /**
   * A page of these orders, starting with the one that has been unchanged the longest.
   *
   * @param narrow appends conditions on rollout_version, each beginning with AND
   */
  public List<OrderHeader> page(
      Transaction tx, Consumer<QueryBuilder> narrow, @Nullable OrderHeader after, int limit) {
    return OrderHeaderTable.closed(tx, this, narrow, after, limit);
  }

  public List<PendingJobs.Count> countByRolloutVersion(Transaction tx) {
    return OrderHeaderTable.countClosed(tx, this);
  }
}
