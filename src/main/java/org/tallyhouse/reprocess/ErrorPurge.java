package org.tallyhouse.reprocess;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.PurgeAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.Service;

/** Deletes errors that were fixed or ignored long ago. Open ones stay. */
@Service
public class ErrorPurge extends PurgeAgent<Long> {
  public ErrorPurge() {
    super("REPROCESS_ERROR_PURGE", 30, Criterion.JOBS_PER_TRANSACTION.withDefault("50"));
  }

  @Override
  public List<Long> getJobs(AgentContext context, Criteria criteria, @Nullable Long lastJob) {
    return ReprocessErrorTable.settledBefore(
        transaction(context),
        cutoff(context),
        requireNonNullElse(lastJob, 0L),
        criteria.numRecordsToBuffer());
  }

  @Override
  public void executeJob(AgentContext context, Long id) {
    MessageVersionTable.delete(transaction(context), id);
    ReprocessErrorTable.delete(transaction(context), id);
  }

  @Override
  public String getJobKey(Long id) {
    return id.toString();
  }
}
