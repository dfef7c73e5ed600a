package org.tallyhouse.agents.run;

import java.util.HashMap;
import java.util.Map;
import org.tallyhouse.agents.Overdue;

/**
 * Shares the agents' part of the connection pool among the runs of a server. Nobody waits here: a
 * run that gets no connection begins at a later tick, and one that gets few uses fewer threads.
 */
final class AgentShares {
  private static final int CONNECTIONS = 20;

  /** A thread that hangs cannot be ended, so each set of criteria may leave only so many behind. */
  private static final int MAX_STUCK_THREADS = 50;

  private final Map<String, Integer> stuckThreads = new HashMap<>();
  private int free = CONNECTIONS;

  /** Takes the one connection that a run has from its start to its end. */
  synchronized boolean takeFirst() {
    if (free == 0) {
      return false;
    }
    free--;
    return true;
  }

  /**
   * Takes further connections for a run, and returns how many. The run then has at most half of
   * what the other runs have left, so that there is always something for the next.
   */
  synchronized int takeMore(int wanted) {
    int granted = Math.max(0, Math.min(wanted, (free + 1) / 2 - 1));
    free -= granted;
    return granted;
  }

  synchronized void giveBack(int connections) {
    free += connections;
  }

  /** Counts a thread that was given up (+1), or one of those that has returned after all (-1). */
  synchronized void countStuck(String criteriaId, int change) {
    stuckThreads.merge(criteriaId, change, (old, more) -> old + more == 0 ? null : old + more);
  }

  synchronized void requireFewStuck(String criteriaId) {
    if (stuckThreads.getOrDefault(criteriaId, 0) >= MAX_STUCK_THREADS) {
      throw new Overdue(
          MAX_STUCK_THREADS
              + " jobs that were given up still hang. No more are begun on this server until they return or it is restarted.");
    }
  }
}
