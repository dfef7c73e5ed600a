package org.tallyhouse.inventory.stock.timerule;

import jakarta.ws.rs.DELETE;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tallyhouse.inventory.stock.supply.SupplyId;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * What a load listed outside the scope that it covers anyway, as ids in buckets of about a
 * thousand: its supplies, and with CompleteItems its {@link SupplyKey#wholeItem items}. This is
 * what spares a partial load from writing the rows that it found unchanged.
 *
 * <p>An instance answers lookups within one transaction, and keeps the buckets that it has read.
 */
public final class CoverageTable {
  public static final int BUCKET_SIZE = 1000;

  private static final String INSERT =
      "INSERT INTO count_coverage (load_id, bucket, supply_ids) VALUES (?, ?, ?)";
  private static final String OF_LOAD =
      " FROM count_coverage" + Where.using("count_coverage_key") + "WHERE load_id = ?";

  private static final String DELETE =
      "DELETE FROM count_coverage WHERE load_id = ? AND bucket = ?";

  private static final int CACHED_BYTES = 16 << 20;

  /**
   * How a load's ids are spread: over partitions by their item, and within each over buckets.
   *
   * @param size how many ids there are
   */
  public record Layout(int partitions, int buckets, long size) {
    public static int partition(SupplyKey key, int partitions) {
      return Math.floorMod(key.itemHash(), partitions);
    }

    public int bucket(int partition, SupplyId id) {
      return partition * buckets + id.share(buckets);
    }
  }

  private record Bucket(long loadId, int number) {}

  private final Transaction tx;
  private final Map<Bucket, byte[]> cache = new HashMap<>();
  private long cachedBytes;

  public CoverageTable(Transaction tx) {
    this.tx = tx;
  }

  /** Stores the ids of one {@link Layout#bucket}. */
  public static void insert(Transaction tx, long loadId, int bucket, List<SupplyId> ids) {
    ByteBuffer bytes = ByteBuffer.allocate(ids.size() * SupplyId.BYTES);
    ids.forEach(id -> bytes.putLong(id.high()).putLong(id.low()));
    tx.update(INSERT, loadId, bucket, bytes.array());
  }

  /** Whether a count covers a supply by its scope, by listing it, or by listing its item. */
  public boolean covers(AppliedCount count, SupplyKey key) {
    return count.hasInScope(key)
        || contains(count, key)
        || (count.completeItems() && count.scope().covers(key) && contains(count, key.wholeItem()));
  }

  /** Whether a count listed a key outside the scope that it covers anyway. */
  public boolean contains(AppliedCount count, SupplyKey key) {
    Layout layout = count.coverage();
    if (layout.size() == 0) {
      return false;
    }
    SupplyId id = key.id();
    int number = layout.bucket(Layout.partition(key, layout.partitions()), id);
    ByteBuffer ids = ByteBuffer.wrap(read(new Bucket(count.loadId(), number)));
    for (int at = 0; at < ids.limit(); at += SupplyId.BYTES) {
      if (ids.getLong(at) == id.high() && ids.getLong(at + Long.BYTES) == id.low()) {
        return true;
      }
    }
    return false;
  }

  private byte[] read(Bucket bucket) {
    byte[] ids = cache.get(bucket);
    if (ids == null) {
      String sql = "SELECT supply_ids" + OF_LOAD + " AND bucket = ?";
      ids =
          tx.one(sql, row -> row.getBytes(1), bucket.loadId(), bucket.number()).orElse(new byte[0]);
      cachedBytes += ids.length;
      if (cachedBytes > CACHED_BYTES) {
        cache.clear();
        cachedBytes = ids.length;
      }
      cache.put(bucket, ids);
    }
    return ids;
  }

  public static void delete(Transaction tx, long loadId) {
    List<Integer> buckets = tx.list("SELECT bucket" + OF_LOAD, row -> row.getInt(1), loadId);
    tx.batch(DELETE, buckets, bucket -> Transaction.values(loadId, bucket));
  }
}
