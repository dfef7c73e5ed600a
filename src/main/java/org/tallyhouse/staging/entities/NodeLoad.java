package org.tallyhouse.staging.entities;

import jakarta.ws.rs.DELETE;
import java.util.Map;
import java.util.TreeMap;
import org.tallyhouse.inventory.intake.receive.ServiceLoads;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The stock load that takes a transaction's supplies of one ship node. */
record NodeLoad(String shipNode, String groupId, int messages) {
  private static final String SELECT =
      "SELECT ship_node, group_id, messages FROM staging_load"
          + Where.using("staging_load_key")
          + "WHERE transaction_id = ?";
  private static final String INSERT =
      "INSERT INTO staging_load (group_id, messages, transaction_id, ship_node) VALUES (?, ?, ?, ?)";
  private static final String UPDATE =
      "UPDATE staging_load SET group_id = ?, messages = ? WHERE transaction_id = ? AND ship_node = ?";
  private static final String DELETE = "DELETE FROM staging_load WHERE transaction_id = ?";

  /** A transaction's loads, by ship node. */
  static Map<String, NodeLoad> of(Transaction tx, ImportContext origin) {
    return of(tx, origin.transactionId());
  }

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

  static void deleteAll(Transaction tx, long transactionId) {
    tx.update(DELETE, transactionId);
  }

  /** Counts one more message, and returns the load with it. */
  NodeLoad addMessage(Transaction tx, ImportContext origin) {
    tx.update(
        messages == 0 ? INSERT : UPDATE, groupId, messages + 1, origin.transactionId(), shipNode);
    return new NodeLoad(shipNode, groupId, messages + 1);
  }

  ServiceLoads.Group group(ImportContext origin) {
    return new ServiceLoads.Group(
        groupId,
        shipNode,
        origin.begunAt(),
        origin.snapshotTime(),
        origin.completeItems(),
        origin.user());
  }
}
