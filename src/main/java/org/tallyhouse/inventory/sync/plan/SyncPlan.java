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

  /** Removes the next differences in key order: so many, and the rest of a whole item. */
  public List<Difference> take(int count) throws IOException {
    return differences.take(
        count,
        (last, next) ->
            wholeItems.mayContain(last.itemHash()) && last.itemId().equals(next.itemId()));
  }

  /** The items for which the plan has all that the load lists, by {@link SupplyKey#itemHash}. */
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
   * Whether anything is known of a supply's item that its difference does not take into account.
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

  /** The load as the time rule will know it. */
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
