package org.tallyhouse.reprocess;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.PurgeAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Where;

/** Deletes errors that were fixed or ignored long ago. Open ones stay. */
@Service
public class ErrorPurge extends PurgeAgent<Long> {
  private static final String SETTLED =
      "SELECT id FROM reprocess_error WHERE id > ? AND settled_at < ? ORDER BY id";

  public ErrorPurge() {
    super("REPROCESS_ERROR_PURGE", 30, Criterion.JOBS_PER_TRANSACTION.withDefault("50"));
  }

  @Override
  public List<Long> getJobs(AgentContext context, Criteria criteria, @Nullable Long lastJob) {
    String sql = SETTLED + Where.first(criteria.numRecordsToBuffer());
    return transaction(context)
        .list(sql, row -> row.getLong(1), requireNonNullElse(lastJob, 0L), cutoff(context));
  }

  @Override
  public void executeJob(AgentContext context, Long id) {
    MessageVersionTable.delete(transaction(context), id);
    transaction(context).update("DELETE FROM reprocess_error WHERE id = ?", id);
  }

  @Override
  public String getJobKey(Long id) {
    return id.toString();
  }
}
