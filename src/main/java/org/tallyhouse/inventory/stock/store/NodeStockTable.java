package org.tallyhouse.inventory.stock.store;

import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;

/**
 * The table node_stock, which holds a {@link StockState} for each ship node. A node's row is also
 * the lock on its stock.
 */
public final class NodeStockTable {
  private static final String SELECT =
      """
      SELECT last_booked_at, supplies, forgotten_before, last_content FROM node_stock
      WHERE node_id = ?""";
  private static final String UPDATE =
      """
      UPDATE node_stock SET last_booked_at = ?, supplies = ?, forgotten_before = ?, last_content = ?
      WHERE node_id = ?""";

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
                    row.getLong(4)),
            node.id())
        .orElseThrow();
  }

  static StockState lock(Transaction tx, ShipNode node) {
    tx.update("UPDATE node_stock SET supplies = supplies WHERE node_id = ?", node.id());
    tx.noteHotLock();
    return read(tx, node);
  }

  static void update(Transaction tx, ShipNode node, StockState state) {
    tx.update(
        UPDATE,
        state.lastBookedAt(),
        state.supplies(),
        state.forgottenBefore(),
        state.lastContent(),
        node.id());
  }

  static long suppliesOfAllNodes(Transaction tx) {
    return tx.number("SELECT SUM(supplies) FROM node_stock");
  }
}
