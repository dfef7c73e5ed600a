package org.tallyhouse.agents;

import jakarta.ws.rs.DELETE;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** Removes old runs from the history. Its one job is the time that they lie before. */
@Service
final class RunHistoryPurge extends AbstractAgent<Instant> {
  private static final Criterion RETENTION = Criterion.number("RetentionDays", 30, 0, 36_500);
  private static final int STEP = 2000;
  private static final String OLD =
      " FROM agent_run"
          + Where.using("agent_run_age")
          + "WHERE started_at < ? AND state <> 'RUNNING'";
  private static final String DELETE = "DELETE FROM agent_run WHERE id = ?";

  @Override
  public String getAgentId() {
    return "AGENT_HISTORY_PURGE";
  }

  @Override
  public List<Criterion> getDefaultCriteria() {
    return List.of(RETENTION, Criterion.INTERVAL.withDefault("PT1H"));
  }

  @Override
  public List<Instant> getJobs(AgentContext context, Criteria criteria, @Nullable Instant lastJob) {
    Instant before = context.now().minus(Duration.ofDays(criteria.number(RETENTION)));
    return lastJob != null || oldRuns(context, before, 1).isEmpty() ? List.of() : List.of(before);
  }

  @Override
  public void executeJob(AgentContext context, Instant before) {
    List<Long> ids = oldRuns(context, before, STEP);
    context.service(Transaction.class).batch(DELETE, ids, id -> Transaction.values(id));
    if (ids.size() == STEP) {
      context.runAgain();
    }
  }

  @Override
  public String getJobKey(Instant before) {
    return "old runs";
  }

  private static List<Long> oldRuns(AgentContext context, Instant before, int most) {
    return context
        .service(Transaction.class)
        .list("SELECT id" + OLD + Where.first(most), row -> row.getLong(1), before);
  }
}
