package org.tallyhouse.agents.rollout;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.util.List;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tallyhouse.agents.AgentRegistry;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.agents.history.AgentRun;
import org.tallyhouse.agents.history.RunTable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.Stopping;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;

/** Tells the other servers that this one is alive, and closes the runs of those that have died. */
@Service
public final class LiveServers {
  private static final Logger LOG = Logger.getLogger(LiveServers.class.getName());

  private final String id = UUID.randomUUID().toString();
  private final Leases leases;
  private final Workers workers;
  private final ServerTable.Server self;
  private boolean stopped;

  @Inject
  public LiveServers(
      Leases leases, AgentRegistry registry, Workers workers, RolloutVersion version) {
    this.leases = leases;
    this.workers = workers;
    this.self =
        new ServerTable.Server(leases.holder(), version.number(), List.copyOf(registry.ids()));
  }

  public void start(@Observes Starting event) {
    leases.timeLimited().run(ServerTable::deleteDead);
    beat();
    workers.every("agent-servers", leases.term().dividedBy(4), this::beat);
  }

  public synchronized void beat() {
    if (!stopped) {
      leases.timeLimited().run(tx -> ServerTable.renew(tx, id, self, leases.term()));
      leases.timeLimited().run(this::abandonRunsWithoutLock);
    }
  }

  private void abandonRunsWithoutLock(Transaction tx) {
    // A run takes its lock before it writes its row. Reading the rows first therefore never makes
    // a run that is just starting look as if it had no lock.
    List<AgentRun> running = RunTable.running(tx);
    List<String> tokens = leases.live(tx).stream().map(Leases.Held::token).toList();
    running.stream()
        .filter(run -> !tokens.contains(run.lockToken()))
        .forEach(run -> RunTable.abandon(tx, run.id()));
  }

  public synchronized void stop(@Observes Stopping event) {
    stopped = true;
    try {
      leases.timeLimited().run(tx -> ServerTable.delete(tx, id));
    } catch (DatabaseFailure e) {
      LOG.log(Level.FINE, "The row will expire", e);
    }
  }
}
