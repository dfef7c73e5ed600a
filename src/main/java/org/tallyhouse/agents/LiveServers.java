package org.tallyhouse.agents;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.Stopping;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Dialect;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;

/** Which servers are alive, with their rollout versions and agents. */
@Service
final class LiveServers {
  private static final String RENEW = "UPDATE agent_server SET expires_at = ? WHERE id = ?";
  private static final String INSERT =
      """
      INSERT INTO agent_server (expires_at, id, server_name, rollout_version, agent_ids)
      VALUES (?, ?, ?, ?, ?)""";
  private static final String SELECT =
      """
      SELECT server_name, rollout_version, agent_ids FROM agent_server
      WHERE expires_at >= ? ORDER BY server_name""";
  private static final String DELETE = "DELETE FROM agent_server WHERE id = ?";
  private static final String DELETE_EXPIRED = "DELETE FROM agent_server WHERE expires_at < ?";

  record Server(String name, long version, List<String> agentIds) {}

  private final String id = UUID.randomUUID().toString();
  private final Leases leases;
  private final AgentRegistry registry;
  private final Workers workers;
  private final long version;
  private boolean stopped;

  @Inject
  LiveServers(Leases leases, AgentRegistry registry, Workers workers, RolloutVersion version) {
    this.leases = leases;
    this.registry = registry;
    this.workers = workers;
    this.version = version.number();
  }

  void start(@Observes Starting event) {
    // No other process can have an embedded database open, so there every server is dead.
    leases
        .timeLimited()
        .get(
            tx ->
                tx.update(
                    DELETE_EXPIRED,
                    tx.dialect() == Dialect.DERBY
                        ? Long.MAX_VALUE
                        : Micros.of(tx.dialect().now(tx))));
    beat();
    workers.every("agent-servers", leases.term().dividedBy(4), this::beat);
  }

  /** Says that this server lives, and closes the runs of those that do not. */
  synchronized void beat() {
    if (stopped) {
      return;
    }
    leases
        .timeLimited()
        .get(
            tx -> {
              Instant until = tx.dialect().now(tx).plus(leases.term());
              String agents = String.join(",", registry.ids());
              return tx.update(RENEW, until, id) == 1
                  || tx.update(INSERT, until, id, leases.holder(), version, agents) == 1;
            });
    leases.timeLimited().get(tx -> RunTable.abandonOrphans(tx, leases));
  }

  synchronized void stop(@Observes Stopping event) {
    stopped = true;
    try {
      leases.timeLimited().get(tx -> tx.update(DELETE, id));
    } catch (DatabaseFailure e) {
      Logger.getLogger(LiveServers.class.getName()).log(Level.FINE, "The row will expire", e);
    }
  }

  static boolean have(Transaction tx, String agentId) {
    return list(tx).stream().anyMatch(server -> server.agentIds().contains(agentId));
  }

  static List<Server> list(Transaction tx) {
    return tx.list(
        SELECT,
        row ->
            new Server(row.getString(1), row.getLong(2), List.of(row.getString(3).split(",", -1))),
        tx.dialect().now(tx));
  }
}
