package org.tallyhouse.agents.control;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.history.AgentRun;
import org.tallyhouse.agents.history.RunState;
import org.tallyhouse.platform.Exported;

/**
 * The state of one set of an agent's criteria.
 *
 * @param id the criteria id
 * @param nextRun when this server's version runs it next; null if only a trigger will
 * @param pendingJobs null if the agent does not say
 * @param failedJobs the jobs whose last try failed
 * @param waitingJobs those of them that wait for an operator
 */
@Exported
public record AgentStatus(
    String id,
    String agent,
    State state,
    AgentRun.@Nullable View lastRun,
    @Nullable Instant nextRun,
    @Nullable Long pendingJobs,
    long failedJobs,
    long waitingJobs) {

  /** Whether a job or its last run has failed. */
  public boolean needsAttention() {
    return failedJobs > 0 || (lastRun != null && lastRun.state() == RunState.FAILED);
  }

  /** What the agent is doing, on any server. */
  public enum State {
    IDLE,
    RUNNING,
    PAUSED,
    /** No live server has the agent. */
    ABSENT
  }
}
