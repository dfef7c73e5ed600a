package org.tallyhouse.inventory.sync;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.inventory.stock.store.NodeStockTable;
import org.tallyhouse.inventory.stock.store.StockState;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.AppliedCountTable;
import org.tallyhouse.inventory.stock.timerule.CoverageTable;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.inventory.sync.diff.SyncPlanner;
import org.tallyhouse.inventory.sync.guard.Guard;
import org.tallyhouse.inventory.sync.plan.InvalidLoad;
import org.tallyhouse.inventory.sync.plan.RecentAdjustments;
import org.tallyhouse.inventory.sync.plan.SyncJob;
import org.tallyhouse.inventory.sync.plan.SyncPlan;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.BadValue;

/**
 * Takes one load from SYNCING to its end. It keeps no place of its own: after a crash the diff is
 * made again, and what was applied already is no longer a difference.
 */
@Service
public class SyncLoadedInventory {
  private static final int MAX_REASONS = 8;

  private final Workers workers;
  private final Stamps stamps;
  private final TimeLimits limits;
  private final SyncPlanner planner;
  private final Guard guard;

  @Inject
  public SyncLoadedInventory(
      Workers workers, Stamps stamps, TimeLimits limits, SyncPlanner planner, Guard guard) {
    this.workers = workers;
    this.stamps = stamps;
    this.limits = limits;
    this.planner = planner;
    this.guard = guard;
  }

  /** Syncs a load, for whoever holds the lease of its ship node. */
  void sync(long loadId, Leases.Lease lease) throws IOException {
    try {
      boolean done = false;
      while (!done) {
        try (SyncPlan plan = planner.plan(lease.get(tx -> begin(tx, loadId)), lease)) {
          done = carryOut(plan, lease);
        }
      }
    } catch (InvalidLoad e) {
      endUnapplied(loadId, LoadState.FAILED, e.getMessage(), lease);
    }
  }

  private SyncJob begin(Transaction tx, long loadId) {
    Load load = LoadTable.lock(tx, loadId);
    ShipNode node = node(tx, requireNonNull(load.options().shipNode()));
    StockState stock = NodeStockTable.read(tx, node);
    if (!load.progress().isInForce()) {
      checkAge(load, stock.forgottenBefore());
      DifferenceTable.delete(tx, load.id());
      CoverageTable.delete(tx, loadId);
      load.progress().start(stamps.next());
    }
    load.moveTo(LoadState.SYNCING, null);
    return new SyncJob(load, node, stock, AppliedCountTable.after(tx, node, load.countTime()));
  }

  /** A node of nearly the same name may have been made since the load began to arrive. */
  private static ShipNode node(Transaction tx, String name) {
    try {
      return ShipNodeTable.findOrCreate(tx, name);
    } catch (Refusal e) {
      throw new InvalidLoad(String.valueOf(e.getMessage()));
    }
  }

  private void checkAge(Load load, Instant forgottenBefore) {
    try {
      limits.checkAge(load.countTime().countedAt(), forgottenBefore);
    } catch (BadValue e) {
      throw new InvalidLoad(
          "Its snapshot time " + load.countTime().countedAt() + " " + e.getMessage() + ".");
    }
  }

  /** Returns false if the plan has gone stale, and must be made again. */
  private boolean carryOut(SyncPlan plan, Leases.Lease lease) {
    PlanApplier applier = new PlanApplier(workers, stamps, lease, plan, planner.assistants());
    Load load = plan.job().load();
    AppliedCount newer = superseding(plan);
    if (!load.progress().isInForce()) {
      if (newer != null && !load.isToBeApplied()) {
        endUnapplied(load.id(), LoadState.SUPERSEDED, supersededBy(newer), lease);
        return true;
      }
      // A superseded load sets no quantity, so the guard has nothing to judge. It is replayed all
      // the same, since it can show a unit or class of an item that later adjustments left out.
      if (newer == null && endsAsPreview(plan, applier, lease)) {
        return true;
      }
      if (!lease.get(
          tx -> StockWriter.get(tx, plan.job().node(), stock -> putInForce(stock, plan)))) {
        return false;
      }
    }
    applier.apply();
    if (newer == null) {
      lease.run(tx -> endApplied(tx, plan));
    } else {
      lease.run(
          tx ->
              LoadTable.finish(
                  tx,
                  LoadTable.lock(tx, load.id()),
                  LoadState.SUPERSEDED,
                  supersededBy(newer),
                  stamps.next()));
    }
    return true;
  }

  /** A newer complete count that covers all that a load does, if there is one. */
  private static @Nullable AppliedCount superseding(SyncPlan plan) {
    Scope reach = plan.statistics().coveredScope();
    return plan.job().newer().stream()
        .filter(count -> count.complete() && count.scope().covers(reach))
        .findFirst()
        .orElse(null);
  }

  /**
   * Ends a load that did not ask to be applied, or that the guard holds, with its differences
   * shown.
   */
  private boolean endsAsPreview(SyncPlan plan, PlanApplier applier, Leases.Lease lease) {
    Load load = plan.job().load();
    List<String> objections =
        load.isToBeApplied() && !load.isGuardOverridden() ? guard.objections(plan) : List.of();
    if (load.isToBeApplied() && objections.isEmpty()) {
      return false;
    }
    Instant fitting =
        plan.statistics()
            .recent()
            .earlierTime()
            .map(RecentAdjustments.EarlierTime::time)
            .orElse(null);
    lease.run(tx -> notePlan(tx, plan).progress().setFittingTime(fitting));
    applier.preview();
    String reason = objections.stream().limit(MAX_REASONS).collect(Collectors.joining(" "));
    endUnapplied(
        load.id(),
        reason.isEmpty() ? LoadState.REPORTED : LoadState.HELD,
        reason.isEmpty() ? remark(load) : reason,
        lease);
    return true;
  }

  private static Load notePlan(Transaction tx, SyncPlan plan) {
    Load load = LoadTable.lock(tx, plan.job().load().id());
    load.progress()
        .plan(plan.changes(), plan.statistics().summed(), plan.statistics().coveredScope());
    return load;
  }

  /**
   * From here on, adjustments dated up to the load's time know that it covers them. Returns whether
   * the plan still holds, which it may not if such an adjustment was booked since it was begun.
   */
  private boolean putInForce(StockWriter stock, SyncPlan plan) {
    Transaction tx = stock.tx();
    SyncJob job = plan.job();
    Instant countedAt = job.time().countedAt();

    checkAge(job.load(), stock.forgottenBefore());
    AppliedCountTable.insert(stock, plan.asCount());
    stock.nextBookingTime(countedAt);
    if ((job.scope() != null || job.load().origin().source() == Load.Source.FILE)
        && superseding(plan) == null) {
      stock.setLastContent(plan.statistics().contentHash());
    }

    AtomicBoolean backdated = new AtomicBoolean();
    LedgerTable.forEach(
        tx,
        job.node(),
        job.stock().lastBookedAt(),
        LedgerTable.END,
        booking -> backdated.compareAndSet(false, !booking.sent().adjustedAt().isAfter(countedAt)));
    notePlan(tx, plan).progress().putInForce();
    return !backdated.get();
  }

  private void endApplied(Transaction tx, SyncPlan plan) {
    Load load = LoadTable.lock(tx, plan.job().load().id());
    LoadTable.finish(tx, load, LoadState.APPLIED, remark(load), stamps.next());
    Scope scope = load.scope();
    if (scope != null) {
      for (LoadState undecided : List.of(LoadState.REPORTED, LoadState.HELD)) {
        for (long id : LoadTable.inState(tx, undecided, plan.job().node().name())) {
          Load other = LoadTable.lock(tx, id);
          if (other.state().isUndecided()
              && load.countTime().isAfter(other.countTime())
              && scope.covers(other.progress().reach())) {
            LoadTable.finish(
                tx, other, LoadState.SUPERSEDED, supersededBy(plan.asCount()), stamps.next());
          }
        }
      }
    }
  }

  private void endUnapplied(
      long loadId, LoadState end, @Nullable String reason, Leases.Lease lease) {
    lease.run(
        tx -> {
          CoverageTable.delete(tx, loadId);
          LoadTable.finish(tx, LoadTable.lock(tx, loadId), end, reason, stamps.next());
        });
  }

  private static String supersededBy(AppliedCount newer) {
    return "A newer complete count, taken at " + newer.time().countedAt() + ", covers all of it.";
  }

  private static @Nullable String remark(Load load) {
    long ignored = load.received().tally().ignored();
    return ignored == 0
        ? null
        : "It counts as partial, because " + ignored + " message(s) were ignored.";
  }
}
