package org.tallyhouse.inventory.sync;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.tallyhouse.inventory.load.Difference;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.CoverageTable;

/** What a load would change, as of the moment at which the stock was read. */
final class Plan implements Closeable {
  private final SyncJob job;
  private final Findings findings;
  private final SortedDifferences differences;
  private final HashFilter wholeItems = new HashFilter();
  private final HashFilter adjustedItems = new HashFilter();
  private final int partitions;
  private final int buckets;
  private long listedOutOfScope;
  private long changes;

  Plan(SyncJob job, SortedDifferences differences, int partitions, int buckets) {
    this.job = job;
    this.findings = new Findings(job);
    this.differences = differences;
    this.partitions = partitions;
    this.buckets = buckets;
  }

  SyncJob job() {
    return job;
  }

  Findings findings() {
    return findings;
  }

  void add(Difference difference) {
    differences.add(difference);
    changes += difference.kind() == Difference.Kind.COUNTED && difference.changes() ? 1 : 0;
  }

  /** How many supplies were found to differ. A replay can make that a few more or fewer. */
  long changes() {
    return changes;
  }

  /** Removes the next differences in key order: so many, and the rest of a whole item. */
  List<Difference> take(int count) throws IOException {
    return differences.take(
        count,
        (last, next) ->
            wholeItems.mayContain(last.itemHash()) && last.itemId().equals(next.itemId()));
  }

  /** The items for which the plan has all that the load lists, by {@link SupplyKey#itemHash}. */
  HashFilter wholeItems() {
    return wholeItems;
  }

  /**
   * Notes that an item has an adjustment that is later than the load, or was booked during its
   * sync.
   */
  void noteAdjusted(SupplyKey key) {
    adjustedItems.add(key.itemHash());
  }

  /**
   * Whether anything is known of a supply's item that its difference does not take into account.
   */
  boolean needsReplay(SupplyKey key) {
    if (!job.newer().isEmpty()) {
      return true;
    }
    return !(wholeItems.isEmpty() && adjustedItems.isEmpty())
        && (wholeItems.mayContain(key.itemHash()) || adjustedItems.mayContain(key.itemHash()));
  }

  void noteListedOutOfScope() {
    listedOutOfScope++;
  }

  /** The load as the time rule will know it. */
  AppliedCount asCount() {
    Load load = job.load();
    return new AppliedCount(
        load.id(),
        job.time(),
        load.options().scope(),
        job.scope() != null,
        load.hasCompleteItems(),
        new CoverageTable.Layout(partitions, buckets, listedOutOfScope),
        findings.content());
  }

  @Override
  public void close() throws IOException {
    differences.close();
  }
}
