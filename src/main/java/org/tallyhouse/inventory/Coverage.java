package org.tallyhouse.inventory;

import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * The supplies that a load listed outside its scope, as their ids in buckets of about a thousand.
 * This is what spares a partial load from writing the rows that it found unchanged.
 */
public final class Coverage {
  public static final int BUCKET_SIZE = 1000;

  private static final String INSERT =
      "INSERT INTO count_coverage (load_id, bucket, supply_ids) VALUES (?, ?, ?)";
  private static final String OF_LOAD =
      " FROM count_coverage" + Where.using("count_coverage_key") + "WHERE load_id = ?";

  private static final String DELETE =
      "DELETE FROM count_coverage WHERE load_id = ? AND bucket = ?";

  private Coverage() {}

  /** Stores the ids whose {@link SupplyId#share} is a bucket. */
  public static void insert(Transaction tx, long loadId, int bucket, List<SupplyId> ids) {
    ByteBuffer bytes = ByteBuffer.allocate(ids.size() * SupplyId.BYTES);
    ids.forEach(id -> bytes.putLong(id.high()).putLong(id.low()));
    tx.update(INSERT, loadId, bucket, bytes.array());
  }

  static boolean contains(Transaction tx, AppliedCount count, SupplyId id) {
    String sql = "SELECT supply_ids" + OF_LOAD + " AND bucket = ?";
    return tx.one(sql, Coverage::read, count.loadId(), id.share(count.buckets()))
        .filter(ids -> ids.contains(id))
        .isPresent();
  }

  public static void forEach(Transaction tx, AppliedCount count, Consumer<SupplyId> consumer) {
    tx.each("SELECT supply_ids" + OF_LOAD, row -> read(row).forEach(consumer), count.loadId());
  }

  public static void delete(Transaction tx, long loadId) {
    List<Integer> buckets = tx.list("SELECT bucket" + OF_LOAD, row -> row.getInt(1), loadId);
    tx.batch(DELETE, buckets, bucket -> Transaction.values(loadId, bucket));
  }

  private static List<SupplyId> read(ResultSet row) throws SQLException {
    ByteBuffer bytes = ByteBuffer.wrap(row.getBytes(1));
    List<SupplyId> ids = new ArrayList<>();
    while (bytes.hasRemaining()) {
      ids.add(new SupplyId(bytes.getLong(), bytes.getLong()));
    }
    return ids;
  }
}
