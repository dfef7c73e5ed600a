package org.tallyhouse.inventory;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * A load that counts under the time rule. It covers its scope, and the supplies that it lists
 * outside that, which are kept in {@link Coverage}.
 *
 * @param scope null for a partial load
 * @param buckets into how many shares its listed supplies are parted
 * @param listed how many those are
 */
public record AppliedCount(
    long loadId, CountTime time, @Nullable Scope scope, int buckets, long listed) {
  private static final String INSERT =
      """
      INSERT INTO applied_count
        (node_id, counted_at, received_at, load_id, complete, organizations, supply_types, buckets, listed)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""";
  private static final String SELECT =
      "SELECT load_id, counted_at, received_at, complete, organizations, supply_types, buckets, listed"
          + " FROM applied_count"
          + Where.using("applied_count_key")
          + "WHERE node_id = ?";
  private static final String DELETE =
      "DELETE FROM applied_count WHERE node_id = ? AND counted_at = ? AND load_id = ?";

  /** A node's counts that are newer than a time. */
  public static List<AppliedCount> after(Transaction tx, ShipNode node, CountTime time) {
    return tx
        .list(SELECT + " AND counted_at >= ?", AppliedCount::read, node.id(), time.countedAt())
        .stream()
        .filter(count -> count.time.isAfter(time))
        .toList();
  }

  /** Some of a node's counts that were taken before a time. */
  public static List<AppliedCount> before(Transaction tx, ShipNode node, Instant time, int rows) {
    return tx.list(
        SELECT + " AND counted_at < ?" + Where.first(rows), AppliedCount::read, node.id(), time);
  }

  public void insert(NodeStock stock) {
    stock
        .tx()
        .update(
            INSERT,
            stock.node().id(),
            time.countedAt(),
            time.receivedAt(),
            loadId,
            scope != null,
            scope == null ? null : Scope.join(scope.organizations()),
            scope == null ? null : Scope.join(scope.supplyTypes()),
            buckets,
            listed);
  }

  public void delete(NodeStock stock) {
    Coverage.delete(stock.tx(), loadId);
    stock.tx().update(DELETE, stock.node().id(), time.countedAt(), loadId);
  }

  public boolean hasInScope(SupplyKey key) {
    return scope != null && scope.covers(key);
  }

  public boolean covers(Transaction tx, SupplyKey key) {
    return hasInScope(key) || (listed > 0 && Coverage.contains(tx, this, key.id()));
  }

  private static AppliedCount read(ResultSet row) throws SQLException {
    return new AppliedCount(
        row.getLong(1),
        new CountTime(Micros.toInstant(row.getLong(2)), Micros.toInstant(row.getLong(3))),
        row.getBoolean(4) ? Scope.of(row.getString(5), row.getString(6)) : null,
        row.getInt(7),
        row.getLong(8));
  }
}
