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
import org.tallyhouse.inventory.load.LoadLifecycle;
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
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.values.BadValue;

/**
 * Takes one load from SYNCING to its end: compares it with the stock, asks the guard, puts it in
 * force and applies its differences. It stores no position of its own. After a crash the comparison
 * is simply made again, and what was applied already is no longer a difference.
 */
@Service
public class SyncLoadedInventory {
  private static final int MAX_REASONS = 8;

  private final Workers workers;
  private final Stamps stamps;
  private final TimeLimits limits;
  private final LoadLifecycle lifecycle;
  private final SyncPlanner planner;
  private final Guard guard;

  @Inject
  public SyncLoadedInventory(
      Workers workers,
      Stamps stamps,
      TimeLimits limits,
      LoadLifecycle lifecycle,
      SyncPlanner planner,
      Guard guard) {
    this.workers = workers;
    this.stamps = stamps;
    this.limits = limits;
    this.lifecycle = lifecycle;
    this.planner = planner;
    this.guard = guard;
  }

  /** Syncs a load. The caller holds the lease of its ship node. */
  void sync(LoadTable.Due load, Leases.Lease lease) throws IOException {
    long loadId = load.id();
    MemoryBudget.Share memory = planner.reserveFor(load);
    try (memory) {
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
    lifecycle.explainSync(load, null);
    ShipNode node = node(tx, requireNonNull(load.options().shipNode()));
    StockState stock = NodeStockTable.read(tx, node);
    if (!load.progress().isInForce()) {
      checkAge(load, stock.forgottenBefore());
      DifferenceTable.delete(tx, load.id());
      CoverageTable.delete(tx, loadId);
      load.progress().start(stamps.next());
    }

    return new SyncJob(load, node, stock, AppliedCountTable.after(tx, node, load.countTime()));
  }

  /**
   * Fails the load if a node whose name differs only in letter case was made while it was arriving.
   */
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
    PlanApplier applier =
        new PlanApplier(workers, stamps, lease, plan, planner.executor(), planner.memory());
    if (!plan.job().load().progress().isInForce()) {
      if (endsWithoutChange(plan, applier, lease)) {
        return true;
      }
      boolean stale =
          lease.get(tx ->
              StockWriter.get(
                  tx,
                  plan.job().node(),
                  stock -> {
                    putInForce(stock, plan);
                    return isStale(tx, plan.job());
                  }));
      if (stale) {
        return false;
      }
    }
    applier.apply();
    lease.run(tx -> endApplied(tx, plan));
    return true;
  }

  /** Ends a load that is not to change any stock now. Returns whether it is one. */
  private boolean endsWithoutChange(SyncPlan plan, PlanApplier applier, Leases.Lease lease) {
    Load load = plan.job().load();
    AppliedCount newer = superseding(plan);
    if (!load.isToBeApplied()) {
      if (newer == null) {
        endAsPreview(plan, applier, LoadState.REPORTED, remark(load), lease);
      } else {
        endUnapplied(load.id(), LoadState.SUPERSEDED, supersededBy(newer), lease);
      }
      return true;
    }
    // A superseded load sets no quantity, so the guard has nothing to judge. It still goes through
    // the steps of applying, and only then ends as SUPERSEDED, because it can tell which unit or
    // class was meant by later adjustments that named none.
    List<String> objections =
        newer != null || load.isGuardOverridden() ? List.of() : guard.objections(plan);
    if (objections.isEmpty()) {
      return false;
    }
    String reason = objections.stream().limit(MAX_REASONS).collect(Collectors.joining(" "));
    endAsPreview(plan, applier, LoadState.HELD, reason, lease);
    return true;
  }

  /** A newer complete count that covers all that a load does, if there is one. */
  private static @Nullable AppliedCount superseding(SyncPlan plan) {
    Scope covered = plan.statistics().coveredScope();
    return plan.job().newer().stream()
        .filter(count -> count.complete() && count.scope().covers(covered))
        .findFirst()
        .orElse(null);
  }

  /** Records the differences for an operator to decide on, without applying them. */
  private void endAsPreview(
      SyncPlan plan,
      PlanApplier applier,
      LoadState end,
      @Nullable String reason,
      Leases.Lease lease) {
    Instant fitting =
        plan.statistics()
            .recent()
            .earlierTime()
            .map(RecentAdjustments.EarlierTime::time)
            .orElse(null);
    lease.run(tx -> notePlan(tx, plan).progress().setFittingTime(fitting));
    applier.preview();
    endUnapplied(plan.job().load().id(), end, reason, lease);
  }

  private static Load notePlan(Transaction tx, SyncPlan plan) {
    Load load = LoadTable.lock(tx, plan.job().load().id());
    load.progress()
        .plan(plan.changes(), plan.statistics().summed(), plan.statistics().coveredScope());
    return load;
  }

  /**
   * From this commit on, an adjustment that is dated before the load knows that the load includes
   * it.
   */
  private void putInForce(StockWriter stock, SyncPlan plan) {
    SyncJob job = plan.job();
    Instant countedAt = job.time().countedAt();

    checkAge(job.load(), stock.forgottenBefore());
    AppliedCountTable.insert(stock, plan.asCount());
    stock.nextBookingTime(countedAt);
    if ((job.scope() != null || job.load().origin().source() == Load.Source.FILE)
        && superseding(plan) == null) {
      stock.setLastContent(plan.statistics().contentHash());
    }

    lifecycle.putInForce(notePlan(stock.tx(), plan));
  }

  /**
   * Whether an adjustment that is dated before the load was booked while the plan was being made.
   */
  private static boolean isStale(Transaction tx, SyncJob job) {
    Instant countedAt = job.time().countedAt();
    AtomicBoolean backdated = new AtomicBoolean();
    LedgerTable.forEach(
        tx,
        job.node(),
        job.stock().lastBookedAt(),
        LedgerTable.END,
        booking -> backdated.compareAndSet(false, !booking.sent().adjustedAt().isAfter(countedAt)));
    return backdated.get();
  }

  private void endApplied(Transaction tx, SyncPlan plan) {
    Load load = LoadTable.lock(tx, plan.job().load().id());
    AppliedCount newer = superseding(plan);
    if (newer != null) {
      lifecycle.finish(tx, load, LoadState.SUPERSEDED, supersededBy(newer));
      return;
    }
    lifecycle.finish(tx, load, LoadState.APPLIED, remark(load));
    Scope scope = load.scope();
    if (scope != null) {
      supersedeUndecided(tx, plan, scope);
    }
  }

  /**
   * Ends the older loads that wait for an operator, where this complete count covers all of them.
   */
  private void supersedeUndecided(Transaction tx, SyncPlan plan, Scope scope) {
    for (LoadState undecided : List.of(LoadState.REPORTED, LoadState.HELD)) {
      for (long id : LoadTable.inState(tx, undecided, plan.job().node().name())) {
        tx.withOwnEntities(() -> supersedeIfCovered(tx, LoadTable.lock(tx, id), plan, scope));
      }
    }
  }

  private void supersedeIfCovered(Transaction tx, Load other, SyncPlan plan, Scope scope) {
    if (other.state().isUndecided()
        && plan.job().time().isAfter(other.countTime())
        && scope.covers(other.progress().coveredScope())) {
      lifecycle.finish(tx, other, LoadState.SUPERSEDED, supersededBy(plan.asCount()));
    }
  }

  private void endUnapplied(
      long loadId, LoadState end, @Nullable String reason, Leases.Lease lease) {
    lease.run(tx -> {
      CoverageTable.delete(tx, loadId);
      lifecycle.finish(tx, LoadTable.lock(tx, loadId), end, reason);
    });
  }

  static String supersededBy(AppliedCount newer) {
    return "A newer complete count, taken at " + newer.time().countedAt() + ", covers all of it.";
  }

  private static @Nullable String remark(Load load) {
    long ignored = load.received().tally().ignored();
    return ignored == 0
        ? null
        : "It counts as partial, because " + ignored + " message(s) were ignored.";
  }
}
