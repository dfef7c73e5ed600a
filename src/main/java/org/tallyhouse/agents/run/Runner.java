package org.tallyhouse.agents.run;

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
import org.tallyhouse.agents.AgentContexts;
import org.tallyhouse.agents.criteria.StoredCriteria;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.KeyedExecutor;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.settings.Settings;

/**
 * Starts and stops this server's runs. Each has threads of its own, so a slow one delays no other.
 */
@Service
public final class Runner {
  private static final Logger LOG = Logger.getLogger(Runner.class.getName());

  private final Leases leases;
  private final KeyedExecutor byCriteria;
  private final Run.Tools tools;

  /** The runs that have their lock, so that a pause or a stop can reach them. */
  private final Map<RunRequest, Leases.Lease> leaseHolders = new ConcurrentHashMap<>();

  private volatile boolean stopping;

  @Inject
  public Runner(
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
    Duration stopTimeout =
        settings.duration("tallyhouse.agents.stop.timeout", Duration.ofSeconds(20));
    this.tools =
        new Run.Tools(
            database, contexts, threads, new AgentShares(), stopTimeout, clock, leases.holder());
  }

  /** Starts a run in the background, unless its criteria are running here or its lock is taken. */
  public void offer(RunRequest request, RunSchedule schedule) {
    String id = request.criteria().id();
    byCriteria.executeIfIdle(
        id,
        () -> {
          if (!stopping && lockAndRun(request, schedule)) {
            byCriteria.whenIdle(id, schedule::ended);
          }
        });
  }

  /** Returns whether a run took place. */
  private boolean lockAndRun(RunRequest request, RunSchedule schedule) {
    RunLock lock = request.lock();
    if (!tools.shares().takeFirst(request.agentId())) {
      return false;
    }
    try {
      return runUnder(lock, request, schedule);
    } finally {
      tools.shares().giveBackFirst(request.agentId());
    }
  }

  private boolean runUnder(RunLock lock, RunRequest request, RunSchedule schedule) {
    Optional<Leases.Lease> acquired = leases.acquire(lock.name(), lock.range());
    if (acquired.isEmpty()) {
      return false;
    }
    try (Leases.Lease lease = acquired.get()) {
      leaseHolders.put(request, lease);
      // A stop that began before the line above has not seen this run, so it must not begin.
      Optional<Run> run = stopping ? Optional.empty() : Run.begin(tools, request, schedule, lease);
      run.ifPresent(Run::execute);
      return run.isPresent();
    } finally {
      leaseHolders.remove(request);
    }
  }

  /** Asks the runs to end whose criteria have been paused, changed or removed. */
  public void endOutdatedRuns(List<StoredCriteria> current) {
    for (RunRequest request : leaseHolders.keySet()) {
      if (current.stream().noneMatch(request::matches)) {
        request.endEarly("The agent was paused, or its criteria changed");
      }
    }
  }

  /**
   * Ends all runs. Jobs that have begun may still commit, and their leases are renewed meanwhile.
   */
  public void stop() {
    stopping = true;
    leaseHolders.keySet().forEach(request -> request.endEarly(RunRequest.STOPPING));
    if (!byCriteria.awaitIdle(tools.stopTimeout())) {
      LOG.warning("A job outlasts the stop. It will be rolled back, and done again.");
      try {
        leaseHolders.values().forEach(Leases.Lease::revoke);
      } catch (DatabaseFailure e) {
        LOG.log(Level.FINE, "The leases will expire", e);
      }
    }
  }
}
