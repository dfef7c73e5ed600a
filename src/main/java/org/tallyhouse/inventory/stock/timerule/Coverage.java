package org.tallyhouse.inventory.stock.timerule;

import java.util.HashMap;
import java.util.Map;
import org.tallyhouse.inventory.stock.supply.SupplyId;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.db.Transaction;

/**
 * Tells which supplies an applied count covers, within one transaction.
 *
 * <p>A complete count covers all of its scope, so nothing need be stored for that. Whatever else a
 * count lists is stored as ids, in buckets of about a thousand: its supplies, and with
 * CompleteItems its {@link SupplyKey#wholeItem items}. That is far cheaper than marking the row of
 * each supply that a partial load has found unchanged. An instance keeps the buckets that it has
 * read.
 */
public final class Coverage {
  public static final int BUCKET_SIZE = 1000;

  private static final int CACHED_BYTES = 16 << 20;

  /**
   * How a count's ids are spread over buckets: first by item over the partitions in which its diff
   * was made, and then by id within each partition.
   *
   * @param buckets how many each partition has
   * @param size how many ids there are in all
   */
  public record Layout(int partitions, int buckets, long size) {
    public static int partition(SupplyKey key, int partitions) {
      return Math.floorMod(key.itemHash(), partitions);
    }

    public int bucket(int partition, SupplyId id) {
      return partition * buckets + Math.floorMod(id.high(), buckets);
    }
  }

  private record Bucket(long loadId, int number) {}

  private final Transaction tx;
  private final Map<Bucket, CoverageTable.Ids> cache = new HashMap<>();
  private long cachedBytes;

  public Coverage(Transaction tx) {
    this.tx = tx;
  }

  /** Whether a count covers a supply by its scope, by listing it, or by listing its item. */
  public boolean covers(AppliedCount count, SupplyKey key) {
    return count.hasInScope(key)
        || listsOutOfScope(count, key)
        || (count.completeItems()
            && count.scope().covers(key)
            && listsOutOfScope(count, key.wholeItem()));
  }

  /** Whether a count lists a key that its scope does not cover. */
  public boolean listsOutOfScope(AppliedCount count, SupplyKey key) {
    Layout layout = count.coverage();
    if (layout.size() == 0) {
      return false;
    }
    SupplyId id = key.id();
    int number = layout.bucket(Layout.partition(key, layout.partitions()), id);
    return read(new Bucket(count.loadId(), number)).contains(id);
  }

  private CoverageTable.Ids read(Bucket bucket) {
    CoverageTable.Ids ids = cache.get(bucket);
    if (ids == null) {
      ids = CoverageTable.read(tx, bucket.loadId(), bucket.number());
      cachedBytes += ids.packed().length;
      if (cachedBytes > CACHED_BYTES) {
        cache.clear();
        cachedBytes = ids.packed().length;
      }
      cache.put(bucket, ids);
    }
    return ids;
  }
}
