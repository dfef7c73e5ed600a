package org.tallyhouse.staging.purge;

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
import org.tallyhouse.staging.transaction.ProcessingStatus;
import org.tallyhouse.staging.transaction.StagingTransaction;
import org.tallyhouse.staging.transaction.StagingTransactionTable;

/** Ends the transactions that their senders have left open. */
@Service
public class StagingExpiryAgent extends AbstractAgent<Long> {
  private static final Criterion IDLE = Criterion.duration("ExpireAfterIdle", Duration.ofHours(24));

  @Override
  public List<Criterion> getDefaultCriteria() {
    return List.of(IDLE);
  }

  @Override
  public List<Long> getJobs(AgentContext context, Criteria criteria, @Nullable Long lastJob) {
    return StagingTransactionTable.idleSince(
        context.service(Transaction.class),
        cutOff(context),
        lastJob,
        criteria.numRecordsToBuffer());
  }

  @Override
  public void executeJob(AgentContext context, Long id) {
    StagingTransaction transaction =
        StagingTransaction.lock(context.service(Transaction.class), id);
    if (transaction.status() == ProcessingStatus.OPEN
        && transaction.touchedAt().isBefore(cutOff(context))) {
      String reason = "It was left open, with no call after " + transaction.touchedAt() + ".";
      transaction.finish(ProcessingStatus.EXPIRED, reason, context.now());
    }
  }

  @Override
  public String getJobKey(Long id) {
    return "transaction " + id;
  }

  private static Instant cutOff(AgentContext context) {
    return context.now().minus(context.criteria().duration(IDLE));
  }
}
