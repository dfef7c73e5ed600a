package org.tallyhouse.inventory.stock.timerule;

import jakarta.ws.rs.DELETE;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.StockLock;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * A load that counts under the time rule. It covers its scope, and what it lists outside that,
 * which is kept in {@link CoverageTable}.
 *
 * @param complete whether it covers all of its scope
 * @param completeItems whether it covers, within its scope, all of each item that it lists
 * @param content a hash that is the same for loads that say the same; 0 if it is not known
 */
public record AppliedCount(
    long loadId,
    CountTime time,
    Scope scope,
    boolean complete,
    boolean completeItems,
    CoverageTable.Layout coverage,
    long content) {
  private static final String COLUMNS =
      """
      load_id, counted_at, received_at, organizations, supply_types, complete, complete_items,
      partitions, buckets, listed, content""";
  private static final String INSERT =
      "INSERT INTO applied_count (node_id, " + COLUMNS + ") VALUES (?" + ", ?".repeat(11) + ")";
  private static final String SELECT =
      "SELECT "
          + COLUMNS
          + " FROM applied_count"
          + Where.using("applied_count_key")
          + "WHERE node_id = ?";
  private static final String DELETE =
      "DELETE FROM applied_count WHERE node_id = ? AND counted_at = ? AND load_id = ?";

  /** A node's counts that are newer than a time, oldest first. */
  public static List<AppliedCount> after(Transaction tx, ShipNode node, CountTime time) {
    return tx
        .list(SELECT + " AND counted_at >= ?", AppliedCount::read, node.id(), time.countedAt())
        .stream()
        .filter(count -> count.time.isAfter(time))
        .sorted(Comparator.comparing(AppliedCount::time))
        .toList();
  }

  /** Some of a node's counts that were taken before a time. */
  public static List<AppliedCount> before(Transaction tx, ShipNode node, Instant time, int rows) {
    return tx.list(
        SELECT + " AND counted_at < ?" + Where.first(rows), AppliedCount::read, node.id(), time);
  }

  /** The node's last count up to a time that had some content. */
  public static Optional<AppliedCount> lastWithContent(
      Transaction tx, ShipNode node, Instant upTo, long content) {
    return last(tx, "content", node, upTo, content);
  }

  /** The node's last complete count up to a time. */
  public static Optional<AppliedCount> lastComplete(Transaction tx, ShipNode node, Instant upTo) {
    return last(tx, "complete", node, upTo, true);
  }

  private static Optional<AppliedCount> last(
      Transaction tx, String column, ShipNode node, Instant upTo, Object value) {
    String sql =
        "SELECT "
            + COLUMNS
            + " FROM applied_count"
            + Where.using("applied_count_" + column)
            + "WHERE node_id = ? AND %1$s = ? AND counted_at <= ? ORDER BY node_id, %1$s, counted_at DESC"
                .formatted(column);
    return tx.one(sql + Where.first(1), AppliedCount::read, node.id(), value, upTo);
  }

  public void insert(StockLock stock) {
    stock
        .tx()
        .update(
            INSERT,
            stock.node().id(),
            loadId,
            time.countedAt(),
            time.receivedAt(),
            Scope.join(scope.organizations()),
            Scope.join(scope.supplyTypes()),
            complete,
            completeItems,
            coverage.partitions(),
            coverage.buckets(),
            coverage.size(),
            content);
  }

  public void delete(StockLock stock) {
    CoverageTable.delete(stock.tx(), loadId);
    stock.tx().update(DELETE, stock.node().id(), time.countedAt(), loadId);
  }

  /** Whether it covers a supply whatever it lists. */
  public boolean hasInScope(SupplyKey key) {
    return complete && scope.covers(key);
  }

  private static AppliedCount read(ResultSet row) throws SQLException {
    return new AppliedCount(
        row.getLong(1),
        new CountTime(Micros.toInstant(row.getLong(2)), Micros.toInstant(row.getLong(3))),
        Scope.of(row.getString(4), row.getString(5)),
        row.getBoolean(6),
        row.getBoolean(7),
        new CoverageTable.Layout(row.getInt(8), row.getInt(9), row.getLong(10)),
        row.getLong(11));
  }
}
