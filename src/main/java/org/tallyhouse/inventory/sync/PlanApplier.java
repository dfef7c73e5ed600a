package org.tallyhouse.inventory.sync;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.load.difference.DifferenceTable.Chunk;
import org.tallyhouse.inventory.replay.Timelines;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.AppliedCountTable;
import org.tallyhouse.inventory.stock.timerule.CountTime;
import org.tallyhouse.inventory.stock.timerule.Coverage;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.inventory.sync.diff.DiffMemory;
import org.tallyhouse.inventory.sync.plan.SyncJob;
import org.tallyhouse.inventory.sync.plan.SyncPlan;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.concurrent.Futures;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.memory.Allowance;

/**
 * Applies a plan to the stock in steps, or for a preview only records its differences.
 *
 * <p>Each step is one transaction under the node's lock. It changes the stock, records the
 * differences and saves the load's progress, so these always agree. Adjustments get the lock
 * between steps. Most differences are written as they were planned. An item that also has a later
 * count or adjustment is replayed instead.
 */
final class PlanApplier {
  private static final int DIFFERENCES_PER_STEP = 5000;
  private static final long NEW_SUPPLY_BYTES = 500;

  private final Workers workers;
  private final Stamps stamps;
  private final Leases.Lease lease;
  private final SyncPlan plan;
  private final Executor executor;
  private final SyncJob job;
  private final DiffMemory memory;
  private Instant ledgerReadUpTo;

  PlanApplier(
      Workers workers,
      Stamps stamps,
      Leases.Lease lease,
      SyncPlan plan,
      Executor executor,
      DiffMemory memory) {
    this.memory = memory;
    this.executor = executor;
    this.workers = workers;
    this.stamps = stamps;
    this.lease = lease;
    this.plan = plan;
    this.job = plan.job();
    this.ledgerReadUpTo = job.stock().lastBookedAt();
  }

  /** Records the differences and leaves the stock alone. */
  void preview() {
    inSteps(false);
  }

  void apply() {
    inSteps(true);
  }

  /**
   * Runs all steps. While the database writes one, another thread merges and compresses the next.
   */
  private void inSteps(boolean writes) {
    Chunk step = nextStep();
    while (!step.differences().isEmpty()) {
      workers.checkRunning();
      Chunk current = step;
      CompletableFuture<Chunk> next =
          CompletableFuture.supplyAsync(
              this::nextStep,
              current.differences().size() < DIFFERENCES_PER_STEP ? Runnable::run : executor);
      try {
        memory.forReplays(allowance ->
            lease.run(tx ->
                StockWriter.run(tx, job.node(), stock -> step(stock, current, writes, allowance))));
      } finally {
        step = Futures.join(next);
      }
    }
  }

  private Chunk nextStep() {
    try {
      return Chunk.of(plan.take(DIFFERENCES_PER_STEP));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void step(StockWriter stock, Chunk planned, boolean writes, Allowance allowance) {
    Transaction tx = stock.tx();
    // The plan knows nothing of the adjustments that were booked since it was begun. Their
    // items have to be replayed.
    LedgerTable.forEach(
        tx,
        job.node(),
        ledgerReadUpTo,
        LedgerTable.END,
        booking -> plan.noteAdjusted(booking.key()));
    ledgerReadUpTo = stock.lastBookedAt();
    Instant bookedAt = writes ? stock.nextBookingTime(stamps.next()) : null;
    Map<Boolean, List<Difference>> byReplay =
        planned.differences().stream()
            .collect(Collectors.partitioningBy(difference -> plan.needsReplay(difference.key())));
    List<Difference> differences = requireNonNull(byReplay.get(false));
    List<Difference> toReplay = requireNonNull(byReplay.get(true));
    if (writes) {
      stock.write(differences.stream().map(Difference::toSupplyChange).toList());
    }
    if (toReplay.isEmpty()) {
      record(tx, bookedAt, planned);
    } else {
      List<Difference> all = new ArrayList<>(differences);
      all.addAll(replay(stock, toReplay, writes, allowance));
      all.sort(Comparator.comparing(Difference::key));
      for (int from = 0; from < all.size(); from += DIFFERENCES_PER_STEP) {
        Chunk chunk =
            Chunk.of(all.subList(from, Math.min(all.size(), from + DIFFERENCES_PER_STEP)));
        record(tx, bookedAt == null ? null : stock.nextBookingTime(bookedAt), chunk);
      }
    }
  }

  /** Replays the items of some planned differences, and returns the differences that this makes. */
  private List<Difference> replay(
      StockWriter stock, List<Difference> planned, boolean writes, Allowance allowance) {
    Instant from = job.time().countedAt();
    List<AppliedCount> counts =
        new ArrayList<>(AppliedCountTable.after(stock.tx(), job.node(), CountTime.before(from)));
    if (!writes) {
      // A load that is only previewed is not among the applied counts.
      counts.add(plan.asCount());
    }
    Map<String, List<Difference>> byItem =
        planned.stream()
            .collect(
                Collectors.groupingBy(
                    one -> one.key().itemId(), LinkedHashMap::new, Collectors.toList()));
    List<String> items = List.copyOf(byItem.keySet());
    Coverage coverage = new Coverage(stock.tx());
    List<Difference> differences = new ArrayList<>();
    allowance.inBatches(
        items,
        Timelines.BATCH,
        some -> {
          // A supply that the load adds is not among those that the timelines read and count.
          some.forEach(item ->
              allowance.spend(NEW_SUPPLY_BYTES * requireNonNull(byItem.get(item)).size(), item));
          Timelines timelines =
              Timelines.since(stock, Set.copyOf(some), from, counts, coverage, allowance);
          for (String item : some) {
            differences.addAll(
                timelines.of(item).count(job.load().id(), requireNonNull(byItem.get(item))));
          }
          if (writes) {
            timelines.save();
          }
          return 0;
        });
    return differences;
  }

  private void record(Transaction tx, @Nullable Instant bookedAt, Chunk chunk) {
    Load load = LoadTable.lock(tx, job.load().id());
    if (!chunk.differences().isEmpty()) {
      int number = load.progress().addChunk(chunk.visible());
      DifferenceTable.insert(tx, load.id(), number, job.node(), bookedAt, chunk);
    }
  }
}
