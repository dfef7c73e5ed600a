package org.tallyhouse.staging.importer;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.tallyhouse.access.integrations.ExternalSystems;
import org.tallyhouse.catalog.Upsert;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.crash.CrashGuard;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.staging.entities.Entities;
import org.tallyhouse.staging.entities.ImportContext;
import org.tallyhouse.staging.entities.ImportPass;
import org.tallyhouse.staging.entities.StagingEntity;
import org.tallyhouse.staging.rows.Counts;
import org.tallyhouse.staging.rows.RowCountTable;
import org.tallyhouse.staging.rows.StagedRowTable;
import org.tallyhouse.staging.transaction.ImportQueue;
import org.tallyhouse.staging.transaction.ImportQueueTable;
import org.tallyhouse.staging.transaction.ProcessingStatus;
import org.tallyhouse.staging.transaction.StagingTransaction;

/**
 * Imports a committed transaction in short steps. Each step commits its rows, their results and the
 * progress together, so an import that is killed resumes with no row lost or applied twice.
 */
@Service
public class Importer {
  private static final Logger LOG = Logger.getLogger(Importer.class.getName());

  /** After this many rows the job ends and is queued again, so other integrations can import. */
  private static final int ROWS_BEFORE_YIELDING = 100_000;

  /**
   * The heap for a step whose rows are as long as they may be, with the stored rows that they
   * change.
   */
  private static final long STEP_HEAP = 64 << 20;

  /** A step waits for memory inside its job's transaction, so it gives up soon and comes again. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private final Entities entities;
  private final ExternalSystems systems;
  private final ImportQueue queue;
  private final Clock clock;
  private final MemoryBudget budget;
  private final CrashGuard crashes;
  private final Cache<String, ParentsFirst> importOrders =
      Caffeine.newBuilder().maximumSize(32).softValues().build();

  @Inject
  public Importer(
      Entities entities,
      ExternalSystems systems,
      ImportQueue queue,
      Clock clock,
      MemoryBudget budget,
      CrashGuard crashes) {
    this.crashes = crashes;
    this.budget = budget;
    this.entities = entities;
    this.systems = systems;
    this.queue = queue;
    this.clock = clock;
  }

  /** Does the next step, and says whether another should follow at once. */
  public boolean step(Transaction tx, long id) {
    Optional<MemoryBudget.Share> memory =
        unlessBusy(tx, () -> budget.take("staging imports", STEP_HEAP, PATIENCE));
    try {
      return memory.isPresent() && stepOrSetAside(tx, StagingTransaction.lock(tx, id));
    } finally {
      memory.ifPresent(MemoryBudget.Share::close);
    }
  }

  private boolean stepOrSetAside(Transaction tx, StagingTransaction transaction) {
    if (!transaction.status().isImporting()
        || transaction.isSetAside()
        || !ImportQueueTable.isFirstInLane(tx, transaction)) {
      return false;
    }
    String name = "the import of staging transaction " + transaction.guid();
    String progress = transaction.progress().map(Object::toString).orElse("");
    Optional<CrashGuard.Attempt> begun =
        unlessBusy(tx, () -> crashes.begin(name, progress, Duration.ZERO));
    if (begun.isEmpty()) {
      return false;
    }
    try (CrashGuard.Attempt attempt = begun.get()) {
      if (!attempt.isGivenUp()) {
        return nextStep(tx, transaction);
      }
      transaction.setAside();
      tx.afterCommit(() ->
          LOG.severe(
              "Staging transaction %s needs an operator. %s"
                  .formatted(transaction.guid(), CrashGuard.SET_ASIDE)));
      return false;
    }
  }

  /** Being told to wait is no failure of the job, so the agent is woken again instead. */
  private <T> Optional<T> unlessBusy(Transaction tx, Supplier<T> taking) {
    try {
      return Optional.of(taking.get());
    } catch (Refusal _) {
      queue.wakeSoon(tx);
      return Optional.empty();
    }
  }

  private boolean nextStep(Transaction tx, StagingTransaction transaction) {
    long id = transaction.id();
    ImportContext context =
        transaction.importContext(systems.get(tx, transaction.externalSystemId()));
    List<Counts> counts = RowCountTable.of(tx, id);
    Optional<StagingTransaction.Progress> next = next(transaction, counts);
    if (next.isEmpty()) {
      finish(tx, transaction, context, counts);
      return false;
    }
    StagingTransaction.Progress at = next.get();
    StagingEntity entity = entities.named(at.entity());
    ImportPass pass = entity.passes().get(at.pass());
    Optional<ImportPass.Wait> wait = at.rows() == 0 ? pass.waitsFor(tx, context) : Optional.empty();
    if (wait.isPresent()) {
      transaction.setWaitReason(wait.get().reason());
      if (wait.get().needsOperator()) {
        queue.letOthersPass(tx, transaction);
      } else {
        queue.wakeSoon(tx);
      }
      return false;
    }
    int received = received(counts, at.entity());
    int end = Math.min(received, at.rows() + entity.rowsPerStep());
    apply(tx, context, entity.type(), pass, new Range(at.rows(), end, received));
    if (end == received) {
      pass.end(tx, context);
    }
    transaction.advance(new StagingTransaction.Progress(at.entity(), at.pass(), end));
    if (end % ROWS_BEFORE_YIELDING == 0) {
      queue.wake(tx);
      return false;
    }
    return true;
  }

  /** The row indexes {@code from} up to {@code to}, in import order, of {@code total} rows. */
  private record Range(int from, int to, int total) {}

  private void apply(
      Transaction tx, ImportContext context, EntityType type, ImportPass pass, Range range) {
    StagedRowTable staged = new StagedRowTable(tx, context.transactionId(), type);
    EntityField parentField = type.parentField().orElse(null);
    PendingRows pending;
    if (parentField == null) {
      pending = new PendingRows(staged, IntStream.range(range.from(), range.to()).toArray());
    } else {
      ParentsFirst order =
          importOrders.get(
              context.guid() + type.name(),
              _ -> ParentsFirst.of(staged, range.total(), parentField));
      pending = new PendingRows(staged, order.positions(range.from(), range.to()));
      pending.decide(
          order::isInCycle,
          rows -> rows.stream().map(row -> Upsert.cycle(row, parentField)).toList());
    }
    pending.decide(_ -> true, rows -> pass.apply(tx, context, rows));
    RowCountTable.add(tx, context.transactionId(), type, 0, pending.save());
  }

  private Optional<StagingTransaction.Progress> next(
      StagingTransaction transaction, List<Counts> counts) {
    List<String> ahead = entities.names();
    if (!ahead.containsAll(counts.stream().map(Counts::entity).toList())) {
      throw new IllegalStateException("A later release staged an entity that this one lacks");
    }
    StagingTransaction.Progress at = transaction.progress().orElse(null);
    if (at != null) {
      if (at.rows() < received(counts, at.entity())) {
        return Optional.of(at);
      }
      if (at.pass() + 1 < entities.named(at.entity()).passes().size()) {
        return Optional.of(new StagingTransaction.Progress(at.entity(), at.pass() + 1, 0));
      }
      ahead = ahead.subList(ahead.indexOf(at.entity()) + 1, ahead.size());
    }
    return ahead.stream()
        .filter(entity -> received(counts, entity) > 0)
        .findFirst()
        .map(entity -> new StagingTransaction.Progress(entity, 0, 0));
  }

  private void finish(
      Transaction tx, StagingTransaction transaction, ImportContext context, List<Counts> counts) {
    queue.remove(tx, transaction);
    transaction.finish(ProcessingStatus.PROCESSED, null, clock.instant());
    String line =
        "Staging transaction %s of %s is processed: %d rows, %d rejected, %d failed"
            .formatted(
                context.guid(),
                context.system().name(),
                counts.stream().mapToInt(Counts::received).sum(),
                counts.stream().mapToInt(Counts::rejected).sum(),
                counts.stream().mapToInt(Counts::failed).sum());
    tx.afterCommit(() -> LOG.info(line));
  }

  private static int received(List<Counts> counts, String entity) {
    return counts.stream()
        .filter(of -> of.entity().equals(entity))
        .mapToInt(Counts::received)
        .sum();
  }
}
