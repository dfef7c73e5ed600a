package org.tallyhouse.staging.purge;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.PurgeAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.staging.entities.Entities;
import org.tallyhouse.staging.rows.RowCountTable;
import org.tallyhouse.staging.rows.StagedRowTable;
import org.tallyhouse.staging.transaction.BatchIdTable;
import org.tallyhouse.staging.transaction.StagingTransaction;
import org.tallyhouse.staging.transaction.StagingTransactionTable;

/** Deletes finished transactions, with their rows and results. */
@Service
public class StagingPurgeAgent extends PurgeAgent<Long> {
  private static final int ROWS_PER_STEP = 5000;

  private final Entities entities;

  @Inject
  public StagingPurgeAgent(Entities entities) {
    super("STAGING_PURGE", 30);
    this.entities = entities;
  }

  @Override
  public List<Long> getJobs(AgentContext context, Criteria criteria, @Nullable Long lastJob) {
    return StagingTransactionTable.finishedBefore(
        transaction(context), cutoff(context), lastJob, criteria.numRecordsToBuffer());
  }

  @Override
  public void executeJob(AgentContext context, Long id) {
    Transaction tx = transaction(context);
    Optional<StagingTransaction> transaction = tx.lock(StagingTransaction.class, id);
    for (EntityType type : entities.types()) {
      if (new StagedRowTable(tx, id, type).deleteSome(ROWS_PER_STEP)) {
        context.runAgain();
        return;
      }
    }
    entities.all().forEach(entity -> entity.deleteImportState(tx, id));
    BatchIdTable.deleteAll(tx, id);
    RowCountTable.delete(tx, id);
    transaction.ifPresent(tx.entities()::remove);
  }

  @Override
  public String getJobKey(Long id) {
    return "transaction " + id;
  }
}
