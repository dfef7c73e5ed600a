package org.tallyhouse.agents.rollout;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.tallyhouse.platform.db.Transaction;

/** The table agent_server, in which each live server keeps its row from expiring. */
public final class ServerTable {
  private static final String RENEW = "UPDATE agent_server SET expires_at = ? WHERE id = ?";
  private static final String INSERT =
      """
      INSERT INTO agent_server (expires_at, id, server_name, rollout_version, agent_ids)
      VALUES (?, ?, ?, ?, ?)\
      """;
  private static final String SELECT =
      """
      SELECT server_name, rollout_version, agent_ids FROM agent_server
      WHERE expires_at >= ? ORDER BY server_name\
      """;

  record Server(String name, long version, List<String> agentIds) {}

  private ServerTable() {}

  static List<Server> live(Transaction tx) {
    return tx.list(
        SELECT,
        row ->
            new Server(row.getString(1), row.getLong(2), List.of(row.getString(3).split(",", -1))),
        tx.dialect().now(tx));
  }

  /** Whether a live server has an agent. */
  public static boolean anyHasAgent(Transaction tx, String agentId) {
    return live(tx).stream().anyMatch(server -> server.agentIds().contains(agentId));
  }

  /** Lists a server as live for one more term. */
  static void renew(Transaction tx, String id, Server server, Duration term) {
    Instant until = tx.dialect().now(tx).plus(term);
    if (tx.update(RENEW, until, id) == 0) {
      tx.update(
          INSERT, until, id, server.name(), server.version(), String.join(",", server.agentIds()));
    }
  }

  static void delete(Transaction tx, String id) {
    tx.update("DELETE FROM agent_server WHERE id = ?", id);
  }

  /** Deletes the servers that a starting server knows to be dead. */
  static void deleteDead(Transaction tx) {
    tx.update("DELETE FROM agent_server WHERE expires_at < ?", tx.dialect().deadAtStartBefore(tx));
  }
}
