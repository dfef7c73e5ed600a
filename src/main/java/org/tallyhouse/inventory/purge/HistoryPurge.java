package org.tallyhouse.inventory.purge;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.PurgeAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.inventory.changes.CheckpointTable;
import org.tallyhouse.inventory.changes.FeedFollowers;
import org.tallyhouse.inventory.changes.FeedPurgeTable;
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
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;

/**
 * Deletes old loads with their differences, and old adjustments. Whatever the retention is, it
 * keeps all that a replay can still need, and deletes the replay's own records as soon as it
 * cannot. It also waits a while for the changes that a subscription has yet to be sent.
 */
@Service
public class HistoryPurge extends PurgeAgent<HistoryPurge.Job> {
  private static final int COUNTS_PER_STEP = 20;
  private static final int BOOKINGS_PER_STEP = 2000;
  private static final int LOADS_PER_STEP = 10;

  private static final Criterion WAIT = Criterion.number("SubscriptionWaitDays", 30, 0, 36_500);

  /** What to purge from before a time: a ship node's counts and adjustments, or else the loads. */
  public record Job(@Nullable ShipNode node, Instant cutoff) {}

  private final TimeLimits limits;
  private final FeedFollowers followers;

  @Inject
  public HistoryPurge(TimeLimits limits, FeedFollowers followers) {
    super("INVENTORY_HISTORY_PURGE", 400, WAIT);
    this.followers = followers;
    this.limits = limits;
  }

  @Override
  public List<Job> getJobs(AgentContext context, Criteria criteria, @Nullable Job lastJob) {
    if (lastJob != null) {
      return List.of();
    }
    Transaction tx = transaction(context);
    Instant due = cutoff(context);
    Instant overdue = due.minus(Duration.ofDays(criteria.number(WAIT)));
    Instant unread = earlier(due, followers.unreadSince(tx).orElse(due));
    Instant cutoff = unread.isBefore(overdue) ? overdue : unread;
    Stream<Job> nodes =
        ShipNodeTable.list(tx, null, "").stream().map(node -> new Job(node, cutoff));
    return Stream.concat(nodes, Stream.of(new Job(null, cutoff))).toList();
  }

  @Override
  public void executeJob(AgentContext context, Job job) {
    Transaction tx = transaction(context);
    Instant cutoff = job.cutoff();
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
    List<Long> bookings =
        LedgerTable.deleteBefore(stock, earlier(cutoff, needed), BOOKINGS_PER_STEP);
    if (!bookings.isEmpty()) {
      FeedPurgeTable.notePurged(tx, node.id(), Collections.max(bookings));
    }
    int effects = EffectTable.deleteBefore(stock, needed, BOOKINGS_PER_STEP);
    int times = ClampedTimeTable.deleteBefore(tx, node.name(), needed, BOOKINGS_PER_STEP);
    return counts.size() == COUNTS_PER_STEP
        || List.of(bookings.size(), effects, times).contains(BOOKINGS_PER_STEP);
  }

  private boolean purgeLoads(Transaction tx, Instant cutoff) {
    List<Long> ids = LoadTable.finishedBefore(tx, cutoff, limits.horizon(), LOADS_PER_STEP);
    for (long id : ids) {
      Load load = LoadTable.lock(tx, id);
      if (load.state() == LoadState.SYNCING || StagedItemsPurge.deleteSome(tx, load)) {
        return true;
      }
      DifferenceTable.lastBooked(tx, id)
          .ifPresent(
              last -> FeedPurgeTable.notePurged(tx, last.nodeId(), Micros.of(last.bookedAt())));
      DifferenceTable.delete(tx, id);
      tx.entities().remove(load);
    }
    int checkpoints =
        CheckpointTable.deleteUnusedSince(tx, earlier(cutoff, limits.horizon()), BOOKINGS_PER_STEP);
    return ids.size() == LOADS_PER_STEP || checkpoints == BOOKINGS_PER_STEP;
  }

  private static Instant earlier(Instant one, Instant other) {
    return one.isBefore(other) ? one : other;
  }

  @Override
  public String getJobKey(Job job) {
    return job.node() == null ? "loads" : "ship node " + job.node().name();
  }
}
