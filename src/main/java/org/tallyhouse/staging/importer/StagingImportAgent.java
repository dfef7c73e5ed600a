package org.tallyhouse.staging.importer;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.staging.transaction.ImportQueue;
import org.tallyhouse.staging.transaction.ImportQueueTable;

/** Imports each integration's transactions, one after another in the order of their commits. */
@Service
public class StagingImportAgent extends AbstractAgent<ImportQueueTable.Entry> {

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
  public List<ImportQueueTable.Entry> getJobs(
      AgentContext context, Criteria criteria, ImportQueueTable.@Nullable Entry lastJob) {
    return ImportQueueTable.firstOfEachLane(
        context.service(Transaction.class),
        query -> appendRolloutVersionToQueryBuilder(criteria, query, true),
        lastJob,
        criteria.numRecordsToBuffer());
  }

  @Override
  public void executeJob(AgentContext context, ImportQueueTable.Entry job) {
    if (importer.step(context.service(Transaction.class), job.transactionId())) {
      context.runAgain();
    }
  }

  @Override
  public String getJobKey(ImportQueueTable.Entry job) {
    return "transaction " + job.transactionId();
  }

  @Override
  public String getLockParameters(Criteria criteria) {
    return appendRolloutVersion(criteria.id());
  }

  @Override
  public Optional<PendingJobs> getPendingJobs(AgentContext context, Criteria criteria) {
    return Optional.of(
        PendingJobs.of(ImportQueueTable.countByRolloutVersion(context.service(Transaction.class))));
  }
}
