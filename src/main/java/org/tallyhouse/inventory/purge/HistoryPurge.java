package org.tallyhouse.inventory.purge;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.PurgeAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.inventory.load.DifferenceChunks;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.replay.EffectTable;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.node.StockLock;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.FastClocks;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * Deletes old loads with their differences, and old adjustments. It also forgets the counts that
 * the time rule no longer needs, and keeps what that rule does need whatever the retention is.
 */
@Service
public class HistoryPurge extends PurgeAgent<HistoryPurge.Job> {
  private static final int COUNTS_PER_STEP = 20;
  private static final int BOOKINGS_PER_STEP = 2000;
  private static final int LOADS_PER_STEP = 10;
  private static final String OLD_LOADS =
      """
      SELECT id FROM inventory_load WHERE finished_at < ? AND state <> 'SYNCING'
      AND (state NOT IN ('REPORTED', 'HELD') AND NOT in_force OR snapshot_at < ?) ORDER BY id"""
          + Where.first(LOADS_PER_STEP);

  /** The counts and adjustments of a ship node, or with none the loads. */
  public record Job(@Nullable ShipNode node) {}

  private final TimeLimits limits;

  @Inject
  public HistoryPurge(TimeLimits limits) {
    super("INVENTORY_HISTORY_PURGE", 400);
    this.limits = limits;
  }

  @Override
  public List<Job> getJobs(AgentContext context, Criteria criteria, @Nullable Job lastJob) {
    if (lastJob != null) {
      return List.of();
    }
    Stream<Job> nodes = ShipNodeTable.list(transaction(context), null, "").stream().map(Job::new);
    return Stream.concat(nodes, Stream.of(new Job(null))).toList();
  }

  @Override
  public void executeJob(AgentContext context, Job job) {
    Transaction tx = transaction(context);
    if (job.node() != null
        ? purgeNode(tx, job.node(), cutoff(context))
        : purgeLoads(tx, cutoff(context))) {
      context.runAgain();
    }
  }

  private boolean purgeNode(Transaction tx, ShipNode node, Instant cutoff) {
    StockLock stock = StockLock.lock(tx, node);
    Instant needed =
        earlier(limits.horizon(), LoadTable.oldestSyncing(tx, node.name()).orElse(LedgerTable.END));
    stock.forgetBefore(needed);
    stock.save();
    List<AppliedCount> counts = AppliedCount.before(tx, node, needed, COUNTS_PER_STEP);
    counts.forEach(count -> count.delete(stock));
    int bookings = LedgerTable.deleteBefore(stock, earlier(cutoff, needed), BOOKINGS_PER_STEP);
    int effects = EffectTable.deleteBefore(stock, needed, BOOKINGS_PER_STEP);
    int times = FastClocks.deleteBefore(tx, node.name(), needed, BOOKINGS_PER_STEP);
    return counts.size() == COUNTS_PER_STEP
        || List.of(bookings, effects, times).contains(BOOKINGS_PER_STEP);
  }

  private boolean purgeLoads(Transaction tx, Instant cutoff) {
    List<Long> ids = tx.list(OLD_LOADS, row -> row.getLong(1), cutoff, limits.horizon());
    for (long id : ids) {
      Load load = LoadTable.lock(tx, id);
      if (load.state() == LoadState.SYNCING || StagedItemsPurge.deleteSome(tx, load)) {
        return true;
      }
      DifferenceChunks.delete(tx, load);
      tx.entities().remove(load);
    }
    return ids.size() == LOADS_PER_STEP;
  }

  private static Instant earlier(Instant one, Instant other) {
    return one.isBefore(other) ? one : other;
  }

  @Override
  public String getJobKey(Job job) {
    return job.node() == null ? "loads" : "ship node " + job.node().name();
  }
}
