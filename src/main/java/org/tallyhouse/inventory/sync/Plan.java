package org.tallyhouse.inventory.sync;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.tallyhouse.inventory.AppliedCount;
import org.tallyhouse.inventory.SupplyKey;
import org.tallyhouse.inventory.load.Difference;

/** What a load would change, as of the moment at which the stock was read. */
final class Plan implements Closeable {
  private final SyncJob job;
  private final Findings findings;
  private final SortedDifferences differences;
  private final Map<SupplyKey, Difference> racing = new TreeMap<>();
  private final int buckets;
  private long listedOutOfScope;

  Plan(SyncJob job, SortedDifferences differences, int buckets) {
    this.job = job;
    this.findings = new Findings(job);
    this.differences = differences;
    this.buckets = buckets;
  }

  SyncJob job() {
    return job;
  }

  Findings findings() {
    return findings;
  }

  SortedDifferences differences() {
    return differences;
  }

  /** The counts of covered supplies that were adjusted while the stock was read, in key order. */
  Map<SupplyKey, Difference> racing() {
    return racing;
  }

  int buckets() {
    return buckets;
  }

  void noteListedOutOfScope() {
    listedOutOfScope++;
  }

  /** The load as the time rule will know it. */
  AppliedCount asCount() {
    return new AppliedCount(job.load().id(), job.time(), job.scope(), buckets, listedOutOfScope);
  }

  @Override
  public void close() throws IOException {
    differences.close();
  }
}
