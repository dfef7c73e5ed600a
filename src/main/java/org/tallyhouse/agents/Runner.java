package org.tallyhouse.agents;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.settings.Settings;

/** The runs of this server, each on threads of its own so that a slow one delays no other. */
@Service
final class Runner {
  private static final Logger LOG = Logger.getLogger(Runner.class.getName());

  private final Leases leases;
  private final ExecutorService threads;
  private final Run.Tools tools;
  private final Duration stopTimeout;
  private final Map<String, Turn> active = new HashMap<>();
  private final Set<Leases.Lease> held = ConcurrentHashMap.newKeySet();
  private boolean stopping;

  @Inject
  Runner(
      Database database,
      Leases leases,
      AgentContexts contexts,
      AgentThreads threads,
      Settings settings,
      Clock clock) {
    this.leases = leases;
    this.threads = Executors.newCachedThreadPool(threads.factory());
    this.tools = new Run.Tools(database, contexts, this.threads, clock);
    this.stopTimeout = settings.duration("tallyhouse.agents.stop.timeout", Duration.ofSeconds(20));
  }

  /**
   * Tries for a turn's lock and runs it, unless its criteria are running here already.
   *
   * @param begun called before the run's first page
   * @param ended called after a run, when the next can start
   */
  synchronized void offer(Turn turn, Runnable begun, Runnable ended) {
    String id = turn.criteria().id();
    if (stopping || active.containsKey(id)) {
      return;
    }
    threads.execute(
        () -> {
          boolean ran = false;
          try {
            ran = take(turn, begun);
          } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "A run of " + id + " broke off and will be resumed: " + e, e);
          } finally {
            leave(id);
          }
          if (ran) {
            ended.run();
          }
        });
    active.put(id, turn);
  }

  private boolean take(Turn turn, Runnable begun) {
    RunLock lock = turn.lock();
    Optional<Leases.Lease> acquired = leases.acquire(lock.name(), lock::excludes);
    if (acquired.isEmpty()) {
      return false;
    }
    try (Leases.Lease lease = acquired.get()) {
      held.add(lease);
      Optional<Run> run = Run.begin(tools, turn, lease, leases.holder());
      if (run.isPresent()) {
        begun.run();
        run.get().execute();
      }
      return run.isPresent();
    } finally {
      held.remove(acquired.get());
    }
  }

  private synchronized void leave(String id) {
    active.remove(id);
    notifyAll();
  }

  /** Interrupts the runs whose criteria have been paused, changed or removed. */
  synchronized void review(List<StoredCriteria> current) {
    active.forEach(
        (id, turn) -> {
          if (current.stream().noneMatch(now -> now.id().equals(id) && turn.stillHolds(now))) {
            turn.interrupt("The agent was paused, or its criteria changed");
          }
        });
  }

  /** Lets the jobs that have begun commit, while their leases are still renewed. */
  void stop() {
    if (!drain()) {
      LOG.warning("A job outlasts the stop. It will be rolled back, and done again.");
      try {
        held.forEach(Leases.Lease::revoke);
      } catch (DatabaseFailure e) {
        LOG.log(Level.FINE, "The leases will expire", e);
      }
    }
    threads.shutdown();
  }

  private synchronized boolean drain() {
    stopping = true;
    active.values().forEach(turn -> turn.interrupt(Turn.STOPPING));
    long deadline = System.nanoTime() + stopTimeout.toNanos();
    try {
      while (!active.isEmpty() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return active.isEmpty();
  }
}
