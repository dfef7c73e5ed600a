package org.tallyhouse.agents.history;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.PurgeAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.Service;

/** Removes old runs from the history. It has a single job, whose value is the cutoff time. */
@Service
public final class RunHistoryPurge extends PurgeAgent<Instant> {
  private static final int STEP = 2000;

  public RunHistoryPurge() {
    super("AGENT_HISTORY_PURGE", 30);
  }

  @Override
  public List<Instant> getJobs(AgentContext context, Criteria criteria, @Nullable Instant lastJob) {
    Instant before = cutoff(context);
    return lastJob != null || RunTable.endedOlderThan(transaction(context), before, 1).isEmpty()
        ? List.of()
        : List.of(before);
  }

  @Override
  public void executeJob(AgentContext context, Instant before) {
    List<Long> ids = RunTable.endedOlderThan(transaction(context), before, STEP);
    RunTable.delete(transaction(context), ids);
    if (ids.size() == STEP) {
      context.runAgain();
    }
  }

  @Override
  public String getJobKey(Instant before) {
    return "old runs";
  }
}
