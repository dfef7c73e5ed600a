package org.tallyhouse.inventory.stock.timerule;

import jakarta.ws.rs.DELETE;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The table applied_count: the loads that take part in the time rule. */
public final class AppliedCountTable {
  private static final String COLUMNS =
      """
      load_id, counted_at, received_at, organizations, supply_types, complete, complete_items,
      partitions, buckets, listed, content\
      """;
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

  private AppliedCountTable() {}

  /** A node's counts that are newer than a time, oldest first. */
  public static List<AppliedCount> after(Transaction tx, ShipNode node, CountTime time) {
    return tx
        .list(SELECT + " AND counted_at >= ?", AppliedCountTable::read, node.id(), time.countedAt())
        .stream()
        .filter(count -> count.time().isAfter(time))
        .sorted(Comparator.comparing(AppliedCount::time))
        .toList();
  }

  /** Some of a node's counts that were taken before a time. */
  public static List<AppliedCount> before(Transaction tx, ShipNode node, Instant time, int rows) {
    return tx.list(
        SELECT + " AND counted_at < ?" + Where.first(rows),
        AppliedCountTable::read,
        node.id(),
        time);
  }

  /** The node's last count up to a time that had a given content hash. */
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
    return tx.one(sql + Where.first(1), AppliedCountTable::read, node.id(), value, upTo);
  }

  public static void insert(StockWriter stock, AppliedCount count) {
    stock
        .tx()
        .update(
            INSERT,
            stock.node().id(),
            count.loadId(),
            count.time().countedAt(),
            count.time().receivedAt(),
            Scope.join(count.scope().organizations()),
            Scope.join(count.scope().supplyTypes()),
            count.complete(),
            count.completeItems(),
            count.coverage().partitions(),
            count.coverage().buckets(),
            count.coverage().size(),
            count.content());
  }

  /** Deletes a count and its coverage. */
  public static void delete(StockWriter stock, AppliedCount count) {
    CoverageTable.delete(stock.tx(), count.loadId());
    stock.tx().update(DELETE, stock.node().id(), count.time().countedAt(), count.loadId());
  }

  private static AppliedCount read(ResultSet row) throws SQLException {
    return new AppliedCount(
        row.getLong(1),
        new CountTime(Micros.toInstant(row.getLong(2)), Micros.toInstant(row.getLong(3))),
        Scope.of(row.getString(4), row.getString(5)),
        row.getBoolean(6),
        row.getBoolean(7),
        new Coverage.Layout(row.getInt(8), row.getInt(9), row.getLong(10)),
        row.getLong(11));
  }
}
