package org.tallyhouse.agents;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** Removes old runs from the history. Its one job is the time that they lie before. */
@Service
final class RunHistoryPurge extends PurgeAgent<Instant> {
  private static final int STEP = 2000;
  private static final String OLD =
      " FROM agent_run"
          + Where.using("agent_run_age")
          + "WHERE started_at < ? AND state <> 'RUNNING'";
  private static final String DELETE = "DELETE FROM agent_run WHERE id = ?";

  RunHistoryPurge() {
    super("AGENT_HISTORY_PURGE", 30);
  }

  @Override
  public List<Instant> getJobs(AgentContext context, Criteria criteria, @Nullable Instant lastJob) {
    Instant before = cutoff(context);
    return lastJob != null || oldRuns(context, before, 1).isEmpty() ? List.of() : List.of(before);
  }

  @Override
  public void executeJob(AgentContext context, Instant before) {
    List<Long> ids = oldRuns(context, before, STEP);
    transaction(context).batch(DELETE, ids, id -> Transaction.values(id));
    if (ids.size() == STEP) {
      context.runAgain();
    }
  }

  @Override
  public String getJobKey(Instant before) {
    return "old runs";
  }

  private static List<Long> oldRuns(AgentContext context, Instant before, int most) {
    return transaction(context)
        .list("SELECT id" + OLD + Where.first(most), row -> row.getLong(1), before);
  }
}
