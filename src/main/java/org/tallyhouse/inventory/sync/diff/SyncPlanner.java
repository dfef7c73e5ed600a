package org.tallyhouse.inventory.sync.diff;

import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.Tally;
import org.tallyhouse.inventory.stock.supply.SupplyId;
import org.tallyhouse.inventory.stock.timerule.Coverage;
import org.tallyhouse.inventory.stock.timerule.CoverageTable;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.inventory.sync.guard.Guard;
import org.tallyhouse.inventory.sync.plan.SortedDifferences;
import org.tallyhouse.inventory.sync.plan.SyncJob;
import org.tallyhouse.inventory.sync.plan.SyncPlan;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseSession;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.memory.MemoryBudget;

/**
 * Works out a load's differences. If the load does not fit into its share of the heap, this
 * partitions all input by item into temporary files, and compares one partition at a time.
 */
@Service
public class SyncPlanner {
  /** At least one part in this many of a diff's memory is kept for sorting its differences. */
  private static final int SORT_SHARE = 8;

  private static final int TYPICAL_KEY_BYTES = 64;
  private static final int BUCKETS_PER_TRANSACTION = 100;

  private final Workers workers;
  private final DiffMemory memory;
  private final Guard guard;
  private final Path spillFolder;
  private final Executor executor;

  @Inject
  public SyncPlanner(Workers workers, DiffMemory memory, Guard guard, Home home) {

    this.workers = workers;
    this.memory = memory;
    this.guard = guard;
    this.executor = workers.pool("diff", Runtime.getRuntime().availableProcessors());
    this.spillFolder = home.privateFolder("tmp");
  }

  public DiffMemory memory() {
    return memory;
  }

  /** The threads on which a sync does part of its work, so that it can use a second core. */
  public Executor executor() {
    return executor;
  }

  /**
   * Waits for the memory that a sync needs besides its diff's. The caller closes it after the sync.
   */
  public MemoryBudget.Share reserveFor(LoadTable.Due load) {
    return memory.forSteps(load.stagedBytes());
  }

  /**
   * Makes the plan, which the caller closes. Unless the load is in force already, it also stores
   * the {@link Coverage}, under the lease.
   */
  public SyncPlan plan(SyncJob job, Leases.Lease lease) throws IOException {
    Tally staged = job.load().received().tally();
    // Besides the listed supplies, the diff has an entry for each supply of a complete load
    // that has changed since, or with CompleteItems for each item.
    long unlisted =
        job.scope() != null
            ? laterChanges(job, lease.session())
            : job.load().hasCompleteItems() ? staged.items() : 0;
    long entries = staged.supplies() + unlisted;
    long tableBytes =
        entries * CountedSupplies.ENTRY_BYTES + staged.bytes() + unlisted * TYPICAL_KEY_BYTES;
    long sortBytes =
        Math.max(tableBytes, job.stock().supplies() * TYPICAL_KEY_BYTES) * 2 / SORT_SHARE;

    try (MemoryBudget.Share grant = memory.forTable(tableBytes + sortBytes)) {
      int partitions = (int) (tableBytes / (grant.bytes() - grant.bytes() / SORT_SHARE) + 1);
      long forSort = grant.bytes() - tableBytes / partitions;
      int buckets = (int) (staged.supplies() / partitions / Coverage.BUCKET_SIZE + 1);
      SyncPlan plan =
          new SyncPlan(
              job, new SortedDifferences(spillFolder, forSort, executor), partitions, buckets);
      try {
        // Partitions are not quite even, so each gets 5% of spare room.
        diff(
            plan,
            partitions,
            (int) (partitions == 1 ? entries : entries / partitions * 21 / 20),
            tableBytes / partitions,
            lease);
        return plan;
      } catch (IOException | RuntimeException | Error e) {
        plan.close();
        throw e;
      }
    }
  }

  /** At most how many supplies have been changed since the load's time. */
  private long laterChanges(SyncJob job, DatabaseSession session) {
    return session.get(tx ->
        LedgerTable.count(tx, job.node(), job.ledgerStart(), LedgerTable.END)
            + Math.min(
                job.stock().supplies(),
                job.newer().stream()
                    .mapToLong(count -> LoadTable.differences(tx, count.loadId()))
                    .sum()));
  }

  private void diff(
      SyncPlan plan,
      int partitions,
      int entriesPerPartition,
      long bytesPerPartition,
      Leases.Lease lease)
      throws IOException {
    DiffInputReader reader =
        new DiffInputReader(lease.session(), workers, plan, guard.leastZeroed());
    if (partitions == 1) {
      SnapshotDiff diff = new SnapshotDiff(plan, entriesPerPartition, bytesPerPartition);
      read(reader, diff);
      finish(plan, diff, 0, lease);
      return;
    }
    try (PartitionFiles inputs = new PartitionFiles(spillFolder, partitions)) {
      read(reader, batch -> batch.forEach(inputs::add));
      for (int partition = 0; partition < partitions; partition++) {
        workers.checkRunning();
        MemoryBudget.Share excess =
            memory.forExcess(inputs.listedBytes(partition) - bytesPerPartition);
        try (excess) {
          SnapshotDiff diff = new SnapshotDiff(plan, entriesPerPartition, bytesPerPartition);
          DiffInputBatcher batcher = new DiffInputBatcher(diff, executor);
          inputs.read(partition, batcher);
          batcher.finish();
          finish(plan, diff, partition, lease);
        }
      }
    }
  }

  private void read(DiffInputReader reader, Consumer<List<DiffInput>> consumer) {
    DiffInputBatcher batcher = new DiffInputBatcher(consumer, executor);
    reader.read(batcher);
    batcher.finish();
  }

  private void finish(SyncPlan plan, SnapshotDiff diff, int partition, Leases.Lease lease) {
    diff.finish();
    Load load = plan.job().load();
    if (load.progress().isInForce()) {
      return;
    }
    Map<Integer, List<SupplyId>> pending = new TreeMap<>();
    diff.forEachBucket(
        partition,
        (bucket, ids) -> {
          pending.put(bucket, ids);
          if (pending.size() == BUCKETS_PER_TRANSACTION) {
            storeCoverage(load, pending, lease);
          }
        });
    storeCoverage(load, pending, lease);
  }

  private void storeCoverage(Load load, Map<Integer, List<SupplyId>> buckets, Leases.Lease lease) {
    if (!buckets.isEmpty()) {
      lease.run(
          tx -> buckets.forEach((bucket, ids) -> CoverageTable.insert(tx, load.id(), bucket, ids)));
      buckets.clear();
    }
  }
}
