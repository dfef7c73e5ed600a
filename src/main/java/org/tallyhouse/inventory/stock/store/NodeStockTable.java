package org.tallyhouse.inventory.stock.store;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;

/**
 * The table node_stock, which holds a {@link StockState} for each ship node, and the table
 * node_lock, whose rows are the locks on the nodes' stock.
 */
public final class NodeStockTable {
  private static final String SELECT =
      """
      SELECT last_booked_at, supplies, forgotten_before, last_content, retired FROM node_stock
      WHERE node_id = ?\
      """;
  private static final String UPDATE =
      """
      UPDATE node_stock SET last_booked_at = ?, supplies = ?, forgotten_before = ?, last_content = ?,
        retired = ? WHERE node_id = ?\
      """;

  private NodeStockTable() {}

  /** The state as last committed. Every change up to its booking time can be read. */
  public static StockState read(Transaction tx, ShipNode node) {
    return tx.one(
            SELECT,
            row ->
                new StockState(
                    Micros.toInstant(row.getLong(1)),
                    row.getLong(2),
                    Micros.toInstant(row.getLong(3)),
                    row.getLong(4),
                    row.getBoolean(5)),
            node.id())
        .orElseThrow();
  }

  static StockState lock(Transaction tx, ShipNode node) {
    tx.takeHotLock("UPDATE node_lock SET taken = taken WHERE node_id = ?", node.id());
    return read(tx, node);
  }

  static void update(Transaction tx, ShipNode node, StockState state) {
    tx.update(
        UPDATE,
        state.lastBookedAt(),
        state.supplies(),
        state.forgottenBefore(),
        state.lastContent(),
        state.retired(),
        node.id());
  }

  static long suppliesOfAllNodes(Transaction tx) {
    return tx.number("SELECT SUM(supplies) FROM node_stock");
  }

  /** The booking time of each node's latest committed change, in microseconds, by the node's id. */
  public static Map<Integer, Long> lastBookingTimes(Transaction tx) {
    Map<Integer, Long> times = new HashMap<>();
    tx.each(
        "SELECT node_id, last_booked_at FROM node_stock WHERE last_booked_at > 0",
        row -> times.put(row.getInt(1), row.getLong(2)));
    return times;
  }

  /** The ids of the nodes that are retired. */
  public static Set<Integer> retired(Transaction tx) {
    return Set.copyOf(
        tx.list("SELECT node_id FROM node_stock WHERE retired", row -> row.getInt(1)));
  }
}
