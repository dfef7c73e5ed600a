package org.tallyhouse.inventory.sync.plan;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.Coverage;

/** What a load would change, as of the moment at which the stock was read. */
public final class SyncPlan implements Closeable {
  private final SyncJob job;
  private final LoadStatistics statistics;
  private final SortedDifferences differences;
  private final HashFilter wholeItems = new HashFilter();
  private final HashFilter adjustedItems = new HashFilter();
  private final int partitions;
  private final int buckets;
  private long listedOutOfScope;
  private long changes;

  public SyncPlan(SyncJob job, SortedDifferences differences, int partitions, int buckets) {
    this.job = job;
    this.statistics = new LoadStatistics(job);
    this.differences = differences;
    this.partitions = partitions;
    this.buckets = buckets;
  }

  public SyncJob job() {
    return job;
  }

  public LoadStatistics statistics() {
    return statistics;
  }

  public void add(Difference difference) {
    differences.add(difference);
    changes += difference.kind() == Difference.Kind.COUNTED && difference.changes() ? 1 : 0;
  }

  /** How many supplies were found to differ. A replay can make that a few more or fewer. */
  public long changes() {
    return changes;
  }

  /**
   * Removes and returns the next differences in the order of their keys. It takes more than {@code
   * count} where that is needed to keep together the entries of an item that is replayed whole.
   */
  public List<Difference> take(int count) throws IOException {
    return differences.take(
        count,
        (last, next) ->
            wholeItems.mayContain(last.itemHash()) && last.itemId().equals(next.itemId()));
  }

  /**
   * The items that are replayed whole, by {@link SupplyKey#itemHash}. For these the plan has
   * everything that the load lists, and not only what differs.
   */
  public HashFilter wholeItems() {
    return wholeItems;
  }

  /**
   * Notes that an item has an adjustment that is later than the load, or was booked during its
   * sync.
   */
  public void noteAdjusted(SupplyKey key) {
    adjustedItems.add(key.itemHash());
  }

  /**
   * Whether a supply's item must be replayed, because its planned difference may not be the whole
   * truth. A wrong yes only costs time.
   */
  public boolean needsReplay(SupplyKey key) {
    if (!job.newer().isEmpty()) {
      return true;
    }
    return !(wholeItems.isEmpty() && adjustedItems.isEmpty())
        && (wholeItems.mayContain(key.itemHash()) || adjustedItems.mayContain(key.itemHash()));
  }

  public void noteListedOutOfScope() {
    listedOutOfScope++;
  }

  /** The load as it is stored among the applied counts. */
  public AppliedCount asCount() {
    Load load = job.load();
    return new AppliedCount(
        load.id(),
        job.time(),
        load.options().scope(),
        job.scope() != null,
        load.hasCompleteItems(),
        new Coverage.Layout(partitions, buckets, listedOutOfScope),
        statistics.contentHash());
  }

  @Override
  public void close() throws IOException {
    differences.close();
  }
}
