package org.tallyhouse.agents.run;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.AgentFault;
import org.tallyhouse.agents.criteria.CriteriaRules;
import org.tallyhouse.agents.criteria.StoredCriteria;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.Refusal;

/**
 * A request to run one set of criteria on this server, as they were stored when the scheduler
 * looked. A fault of the agent or its criteria is not thrown here. It is kept until the run has
 * begun, so that the run fails with it and operators find it in the history.
 */
public final class RunRequest {
  static final String STOPPING = "The server was stopped";

  private final StoredCriteria stored;
  private final AbstractAgent<?> agent;
  private Criteria criteria;
  private @Nullable RuntimeException fault;
  private volatile @Nullable String endReason;

  /** The {@link System#nanoTime} at which the run was first asked to end. */
  private volatile long askedToEndAt;

  public RunRequest(StoredCriteria stored, AbstractAgent<?> agent, long version) {
    this.stored = stored;
    this.agent = agent;
    try {
      criteria = stored.criteria(agent, version);
    } catch (Refusal e) {
      // The defaults give the failing run a schedule and a lock.
      criteria = new CriteriaRules(agent).read(stored.id(), version, Map.of());
      fault = e;
    }
  }

  String agentId() {
    return stored.agentId();
  }

  AbstractAgent<?> agent() {
    return agent;
  }

  public Criteria criteria() {
    return criteria;
  }

  RunLock lock() {
    try {
      return AgentFault.guard(() -> RunLock.of(agent.getLockParameters(criteria), criteria));
    } catch (AgentFault e) {
      fault = e;
      return RunLock.of(criteria.id(), criteria);
    }
  }

  /** Throws the fault that was kept, or else lets the agent check its criteria. */
  void checkAgent() {
    if (fault != null) {
      throw fault;
    }
    AgentFault.guard(Executors.callable(() -> agent.checkCriteria(criteria)));
  }

  /** Whether criteria that were read later are these same ones, neither paused nor changed. */
  boolean matches(StoredCriteria current) {
    long version = criteria.rolloutVersion();
    return current.id().equals(stored.id())
        && !current.paused()
        && current.savedFor(version).equals(stored.savedFor(version));
  }

  /** Asks the run to end after the transactions that it has begun. No thread is interrupted. */
  void endEarly(String reason) {
    if (endReason == null) {
      askedToEndAt = System.nanoTime();
    }
    endReason = reason;
  }

  boolean wasAskedToEndBefore(Duration ago) {
    return endReason != null
        && Duration.ofNanos(System.nanoTime() - askedToEndAt).compareTo(ago) > 0;
  }

  Optional<String> endReason() {
    return Optional.ofNullable(endReason);
  }
}
