package org.tallyhouse.staging.entities;

import jakarta.ws.rs.DELETE;
import java.util.Map;
import java.util.TreeMap;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The table staging_load, which lists the stock loads that an import has started. */
final class NodeLoadTable {
  private static final String SELECT =
      "SELECT ship_node, group_id, messages FROM staging_load"
          + Where.using("staging_load_key")
          + "WHERE transaction_id = ?";
  private static final String INSERT =
      "INSERT INTO staging_load (group_id, messages, transaction_id, ship_node) VALUES (?, ?, ?, ?)";
  private static final String UPDATE =
      "UPDATE staging_load SET group_id = ?, messages = ? WHERE transaction_id = ? AND ship_node = ?";
  private static final String DELETE = "DELETE FROM staging_load WHERE transaction_id = ?";

  private NodeLoadTable() {}

  /** A transaction's loads, by ship node. */
  static Map<String, NodeLoad> of(Transaction tx, long transactionId) {
    Map<String, NodeLoad> loads = new TreeMap<>();
    tx.each(
        SELECT,
        row ->
            loads.put(
                row.getString(1), new NodeLoad(row.getString(1), row.getString(2), row.getInt(3))),
        transactionId);
    return loads;
  }

  /** Inserts a load with its first message, and updates it with each later one. */
  static void save(Transaction tx, long transactionId, NodeLoad load) {
    tx.update(
        load.messages() == 1 ? INSERT : UPDATE,
        load.groupId(),
        load.messages(),
        transactionId,
        load.shipNode());
  }

  static void deleteAll(Transaction tx, long transactionId) {
    tx.update(DELETE, transactionId);
  }
}
