package org.tallyhouse.agents;

import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.Refusal;

/**
 * One set of criteria as a tick found them, and this server's attempt to run them. What is wrong
 * with the agent or its criteria is kept for the run to fail with, where operators will see it.
 */
final class Turn {
  static final String STOPPING = "The server was stopped";

  private final StoredCriteria stored;
  private final AbstractAgent<?> agent;
  private final boolean woken;
  private Criteria criteria;
  private @Nullable RuntimeException fault;
  private volatile @Nullable String interruption;

  /** Takes a turn, which is due whatever the schedule says if a feature has woken the agent. */
  Turn(StoredCriteria stored, AbstractAgent<?> agent, long version, boolean woken) {
    this.stored = stored;
    this.agent = agent;
    this.woken = woken;
    try {
      criteria = stored.criteria(agent, version);
    } catch (Refusal e) {
      criteria = new CriteriaRules(agent).read(stored.id(), version, Map.of());
      fault = e;
    }
  }

  StoredCriteria stored() {
    return stored;
  }

  AbstractAgent<?> agent() {
    return agent;
  }

  Criteria criteria() {
    return criteria;
  }

  boolean isDue(ScheduleTable schedules, Clock clock) {
    return !stored.paused() && (woken || schedules.of(criteria).isDue(stored, criteria, clock));
  }

  RunLock lock() {
    try {
      return AgentFault.guard(() -> RunLock.of(agent.getLockParameters(criteria), criteria));
    } catch (AgentFault e) {
      fault = e;
      return RunLock.of(criteria.id(), criteria);
    }
  }

  void checkAgent() {
    if (fault != null) {
      throw fault;
    }
    AgentFault.guard(Executors.callable(() -> agent.checkCriteria(criteria)));
  }

  /** Whether the criteria, read again, still let this turn go on. */
  boolean stillHolds(StoredCriteria now) {
    long version = criteria.rolloutVersion();
    return !now.paused() && now.savedFor(version).equals(stored.savedFor(version));
  }

  /** Asks the run to end after the transactions that it has begun. */
  void interrupt(String why) {
    interruption = why;
  }

  Optional<String> interruption() {
    return Optional.ofNullable(interruption);
  }
}
