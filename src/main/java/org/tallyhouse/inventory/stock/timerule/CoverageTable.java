package org.tallyhouse.inventory.stock.timerule;

import jakarta.ws.rs.DELETE;
import java.nio.ByteBuffer;
import java.util.List;
import org.tallyhouse.inventory.stock.supply.SupplyId;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The table count_coverage, which has a row for each bucket of a count's {@link Coverage}. */
public final class CoverageTable {

  private static final String INSERT =
      "INSERT INTO count_coverage (load_id, bucket, supply_ids) VALUES (?, ?, ?)";
  private static final String OF_LOAD =
      " FROM count_coverage" + Where.using("count_coverage_key") + "WHERE load_id = ?";

  private static final String DELETE =
      "DELETE FROM count_coverage WHERE load_id = ? AND bucket = ?";

  /** The ids of a bucket, as they are stored: one after another, in no order. */
  @SuppressWarnings("ArrayRecordComponent") // Only read.
  record Ids(byte[] packed) {
    boolean contains(SupplyId id) {
      ByteBuffer ids = ByteBuffer.wrap(packed);
      for (int at = 0; at < packed.length; at += SupplyId.BYTES) {
        if (ids.getLong(at) == id.high() && ids.getLong(at + Long.BYTES) == id.low()) {
          return true;
        }
      }
      return false;
    }
  }

  private CoverageTable() {}

  public static void insert(Transaction tx, long loadId, int bucket, List<SupplyId> ids) {
    ByteBuffer bytes = ByteBuffer.allocate(ids.size() * SupplyId.BYTES);
    ids.forEach(id -> bytes.putLong(id.high()).putLong(id.low()));
    tx.update(INSERT, loadId, bucket, bytes.array());
  }

  static Ids read(Transaction tx, long loadId, int bucket) {
    String sql = "SELECT supply_ids" + OF_LOAD + " AND bucket = ?";
    return new Ids(tx.one(sql, row -> row.getBytes(1), loadId, bucket).orElse(new byte[0]));
  }

  public static void delete(Transaction tx, long loadId) {
    List<Integer> buckets = tx.list("SELECT bucket" + OF_LOAD, row -> row.getInt(1), loadId);
    tx.batch(DELETE, buckets, bucket -> Transaction.values(loadId, bucket));
  }
}
