package org.tallyhouse.staging.importer;

import jakarta.inject.Inject;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.staging.transaction.ImportQueue;

/** Imports each integration's transactions, one after another in the order of their commits. */
@Service
public class StagingImportAgent extends AbstractAgent<StagingImportAgent.Job> {

  /** The inner query knows no versions: an earlier commit of another version goes first too. */
  private static final String FIRST_OF_EACH =
      """
      SELECT transaction_id, committed_at FROM staging_queue
      WHERE committed_at > ?
        AND committed_at IN (SELECT MIN(committed_at) FROM staging_queue GROUP BY lane)
      """;

  private static final String PENDING =
      "SELECT rollout_version, COUNT(*) FROM staging_queue GROUP BY rollout_version";

  /** The import of one transaction. */
  public record Job(long transactionId, long committedAt) {}

  private final Importer importer;

  @Inject
  public StagingImportAgent(Importer importer) {
    this.importer = importer;
  }

  @Override
  public String getAgentId() {
    return ImportQueue.AGENT_ID;
  }

  @Override
  public List<Criterion> getDefaultCriteria() {
    return List.of(
        Criterion.INTERVAL.withDefault("PT10S"),
        Criterion.THREADS.withDefault("2"),
        Criterion.MULTI_VERSION.withDefault("Y"));
  }

  @Override
  public List<Job> getJobs(AgentContext context, Criteria criteria, @Nullable Job lastJob)
      throws SQLException {
    QueryBuilder query =
        new QueryBuilder(FIRST_OF_EACH, lastJob == null ? 0 : lastJob.committedAt());
    appendRolloutVersionToQueryBuilder(criteria, query, true);
    return query
        .append("ORDER BY committed_at")
        .limit(criteria.numRecordsToBuffer())
        .list(context.connection(), row -> new Job(row.getLong(1), row.getLong(2)));
  }

  @Override
  public void executeJob(AgentContext context, Job job) {
    if (importer.step(context.service(Transaction.class), job.transactionId())) {
      context.runAgain();
    }
  }

  @Override
  public String getJobKey(Job job) {
    return "transaction " + job.transactionId();
  }

  @Override
  public String getLockParameters(Criteria criteria) {
    return appendRolloutVersion(criteria.id());
  }

  @Override
  public Optional<PendingJobs> getPendingJobs(AgentContext context, Criteria criteria)
      throws SQLException {
    return Optional.of(
        PendingJobs.of(new QueryBuilder(PENDING).list(context.connection(), PendingJobs::read)));
  }
}
