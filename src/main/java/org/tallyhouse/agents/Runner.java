package org.tallyhouse.agents;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.KeyedExecutor;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.settings.Settings;

/** The runs of this server, each on threads of its own so that a slow one delays no other. */
@Service
final class Runner {
  private static final Logger LOG = Logger.getLogger(Runner.class.getName());

  private final Leases leases;
  private final KeyedExecutor byCriteria;
  private final Run.Tools tools;
  private final Duration stopTimeout;
  private final Map<Turn, Leases.Lease> leaseHolders = new ConcurrentHashMap<>();
  private volatile boolean stopping;

  @Inject
  Runner(
      Database database,
      Leases leases,
      AgentContexts contexts,
      Workers workers,
      Settings settings,
      Clock clock) {
    this.leases = leases;
    Executor threads = workers.unboundedPool("agent");
    this.byCriteria =
        workers.keyed(threads, id -> "A run of " + id + " broke off and will be resumed");
    this.tools = new Run.Tools(database, contexts, threads, clock);
    this.stopTimeout = settings.duration("tallyhouse.agents.stop.timeout", Duration.ofSeconds(20));
  }

  /**
   * Tries for a turn's lock and runs it, unless its criteria are running here already.
   *
   * @param begun called before the run's first page
   * @param ended called after a run, when the next can start
   */
  void offer(Turn turn, Runnable begun, Runnable ended) {
    String id = turn.criteria().id();
    byCriteria.executeIfIdle(
        id,
        () -> {
          if (!stopping && take(turn, begun)) {
            byCriteria.whenIdle(id, ended::run);
          }
        });
  }

  private boolean take(Turn turn, Runnable begun) {
    RunLock lock = turn.lock();
    Optional<Leases.Lease> acquired = leases.acquire(lock.name(), lock.range());
    if (acquired.isEmpty()) {
      return false;
    }
    try (Leases.Lease lease = acquired.get()) {
      leaseHolders.put(turn, lease);
      // A stop that began before the line above has not seen this run, so it must not begin.
      Optional<Run> run =
          stopping ? Optional.empty() : Run.begin(tools, turn, lease, leases.holder());
      if (run.isPresent()) {
        begun.run();
        run.get().execute();
      }
      return run.isPresent();
    } finally {
      leaseHolders.remove(turn);
    }
  }

  /** Interrupts the runs whose criteria have been paused, changed or removed. */
  void review(List<StoredCriteria> current) {
    for (Turn turn : leaseHolders.keySet()) {
      String id = turn.criteria().id();
      if (current.stream().noneMatch(now -> now.id().equals(id) && turn.stillHolds(now))) {
        turn.interrupt("The agent was paused, or its criteria changed");
      }
    }
  }

  /** Lets the jobs that have begun commit, while their leases are still renewed. */
  void stop() {
    stopping = true;
    leaseHolders.keySet().forEach(turn -> turn.interrupt(Turn.STOPPING));
    if (!byCriteria.awaitIdle(stopTimeout)) {
      LOG.warning("A job outlasts the stop. It will be rolled back, and done again.");
      try {
        leaseHolders.values().forEach(Leases.Lease::revoke);
      } catch (DatabaseFailure e) {
        LOG.log(Level.FINE, "The leases will expire", e);
      }
    }
  }
}
