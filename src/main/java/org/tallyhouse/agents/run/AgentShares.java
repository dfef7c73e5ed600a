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

  /** Further threads leave so many for the first connections of other runs. */
  private static final int KEPT_FOR_RUNS = 5;

  /** An agent that has any, under whichever criteria, leaves so many for other agents. */
  private static final int KEPT_FOR_AGENTS = 3;

  /** A thread that hangs cannot be ended, so each set of criteria may leave only so many behind. */
  private static final int MAX_STUCK_THREADS = 50;

  private final Map<String, Integer> stuckThreads = new HashMap<>();
  private final Map<String, Integer> runsByAgent = new HashMap<>();
  private int free = CONNECTIONS;

  /** Takes the one connection that a run has from its start to its end. */
  synchronized boolean takeFirst(String agentId) {
    if (free <= (runsByAgent.containsKey(agentId) ? KEPT_FOR_AGENTS : 0)) {
      return false;
    }
    runsByAgent.merge(agentId, 1, Integer::sum);
    free--;
    return true;
  }

  synchronized void giveBackFirst(String agentId) {
    runsByAgent.computeIfPresent(agentId, (_, runs) -> runs == 1 ? null : runs - 1);
    free++;
  }

  /**
   * Takes further connections for a run, and returns how many. The run then has at most half of
   * what the other runs have left, so that there is always something for the next.
   */
  synchronized int takeMore(int wanted) {
    int most = Math.min((free + 1) / 2 - 1, free - KEPT_FOR_RUNS);
    int granted = Math.max(0, Math.min(wanted, most));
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
