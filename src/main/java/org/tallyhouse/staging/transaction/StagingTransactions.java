package org.tallyhouse.staging.transaction;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.access.integrations.ExternalSystem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.staging.entities.Entities;
import org.tallyhouse.staging.entities.StagingEntity;

/** Begins and ends staging transactions. Each call can be repeated safely. */
@Service
public class StagingTransactions {
  private final Database database;
  private final ImportQueue queue;
  private final Entities entities;
  private final AuditLog audit;
  private final Stamps stamps;

  @Inject
  public StagingTransactions(
      Database database, ImportQueue queue, Entities entities, AuditLog audit, Stamps stamps) {
    this.database = database;
    this.queue = queue;
    this.entities = entities;
    this.audit = audit;
    this.stamps = stamps;
  }

  /** Opens a transaction, and returns its GUID. */
  public String begin(
      Caller caller, ExternalSystem system, @Nullable Instant snapshotTime, boolean completeItems) {
    caller.require(Permission.SEND);
    Instant now = stamps.next();
    return database.get(tx ->
        tx.persist(
                new StagingTransaction(
                    system.externalSystemId(),
                    caller.senderName(),
                    now,
                    snapshotTime,
                    completeItems))
            .guid());
  }

  public ProcessingStatus commit(Caller caller, long id) {
    caller.require(Permission.SEND);
    return database.get(tx -> {
      StagingTransaction transaction = StagingTransaction.lock(tx, id);
      switch (transaction.status()) {
        case OPEN -> queue.add(tx, transaction);
        case ABORTED, EXPIRED ->
            throw transaction.closedRefusal("it cannot be committed; begin anew");
        case COMMITTED, PROCESSING, PROCESSED, FAILED -> {}
      }
      return transaction.status();
    });
  }

  /** Discards a transaction that is not committed. */
  public ProcessingStatus abort(Caller caller, long id) {
    caller.require(Permission.SEND);
    return database.get(tx -> {
      StagingTransaction transaction = StagingTransaction.lock(tx, id);
      switch (transaction.status()) {
        case OPEN -> discard(caller, transaction);
        case ABORTED, EXPIRED -> {}
        case COMMITTED, PROCESSING, PROCESSED, FAILED ->
            throw transaction.closedRefusal("it can no longer be aborted");
      }
      return transaction.status();
    });
  }

  /** Aborts for an operator. Unlike a sender's abort, this also stops an import under way. */
  public void stop(Caller caller, long id) {
    caller.require(Permission.OPERATE);
    database.run(tx -> {
      StagingTransaction transaction = StagingTransaction.lock(tx, id);
      if (transaction.status() == ProcessingStatus.PROCESSED) {
        throw transaction.closedRefusal("it can no longer be aborted");
      }
      if (transaction.status().isFinished()) {
        return;
      }
      if (transaction.status().isImporting()) {
        stopImport(tx, caller, transaction);
      } else {
        discard(caller, transaction);
      }
      audit.record(tx, caller, "abort", "staging transaction " + transaction.guid());
    });
  }

  /** Has an import that was set aside taken up again. Any other stays as it is. */
  public void resume(Caller caller, long id) {
    caller.require(Permission.OPERATE);
    database.run(tx -> {
      StagingTransaction transaction = StagingTransaction.lock(tx, id);
      if (transaction.isSetAside()) {
        transaction.resume();
        queue.wake(tx);
        audit.record(tx, caller, "resume", "staging transaction " + transaction.guid());
      }
    });
  }

  private void stopImport(Transaction tx, Caller caller, StagingTransaction transaction) {
    queue.remove(tx, transaction);
    StringJoiner reason = new StringJoiner(" ");
    reason.add("The import was stopped by " + caller.name() + ".");
    for (StagingEntity entity : entities.all()) {
      entity.stop(tx, transaction.id(), caller).ifPresent(reason::add);
    }
    transaction.finish(ProcessingStatus.FAILED, reason.toString(), stamps.next());
  }

  private void discard(Caller caller, StagingTransaction transaction) {
    transaction.finish(
        ProcessingStatus.ABORTED, "It was aborted by " + caller.name() + ".", stamps.next());
  }
}
