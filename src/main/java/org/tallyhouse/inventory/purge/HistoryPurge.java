package org.tallyhouse.inventory.purge;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.PurgeAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.replay.EffectTable;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.AppliedCountTable;
import org.tallyhouse.inventory.stock.timerule.ClampedTimeTable;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;

/**
 * Deletes old loads with their differences, and old adjustments. Whatever the retention is, it
 * keeps all that a replay can still need, and deletes the replay's own records as soon as it
 * cannot.
 */
@Service
public class HistoryPurge extends PurgeAgent<HistoryPurge.Job> {
  private static final int COUNTS_PER_STEP = 20;
  private static final int BOOKINGS_PER_STEP = 2000;
  private static final int LOADS_PER_STEP = 10;

  /** What to purge: the counts and adjustments of a ship node, or if that is null, the loads. */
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
    Instant cutoff = cutoff(context);
    boolean moreLeft =
        job.node() == null
            ? purgeLoads(tx, cutoff)
            : StockWriter.get(tx, job.node(), stock -> purgeNode(stock, cutoff));
    if (moreLeft) {
      context.runAgain();
    }
  }

  private boolean purgeNode(StockWriter stock, Instant cutoff) {
    Transaction tx = stock.tx();
    ShipNode node = stock.node();
    Instant needed =
        earlier(limits.horizon(), LoadTable.oldestSyncing(tx, node.name()).orElse(LedgerTable.END));
    stock.forgetBefore(needed);

    List<AppliedCount> counts = AppliedCountTable.before(tx, node, needed, COUNTS_PER_STEP);
    counts.forEach(count -> AppliedCountTable.delete(stock, count));
    int bookings = LedgerTable.deleteBefore(stock, earlier(cutoff, needed), BOOKINGS_PER_STEP);
    int effects = EffectTable.deleteBefore(stock, needed, BOOKINGS_PER_STEP);
    int times = ClampedTimeTable.deleteBefore(tx, node.name(), needed, BOOKINGS_PER_STEP);
    return counts.size() == COUNTS_PER_STEP
        || List.of(bookings, effects, times).contains(BOOKINGS_PER_STEP);
  }

  private boolean purgeLoads(Transaction tx, Instant cutoff) {
    List<Long> ids = LoadTable.finishedBefore(tx, cutoff, limits.horizon(), LOADS_PER_STEP);
    for (long id : ids) {
      Load load = LoadTable.lock(tx, id);
      if (load.state() == LoadState.SYNCING || StagedItemsPurge.deleteSome(tx, load)) {
        return true;
      }
      DifferenceTable.delete(tx, load.id());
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
