package org.tallyhouse.staging.importer;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.tallyhouse.access.integrations.ExternalSystems;
import org.tallyhouse.catalog.Upsert;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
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

  private final Entities entities;
  private final ExternalSystems systems;
  private final ImportQueue queue;
  private final Clock clock;
  private final Cache<String, ParentsFirst> importOrders =
      Caffeine.newBuilder().maximumSize(32).softValues().build();

  @Inject
  public Importer(Entities entities, ExternalSystems systems, ImportQueue queue, Clock clock) {
    this.entities = entities;
    this.systems = systems;
    this.queue = queue;
    this.clock = clock;
  }

  /** Does the next step, and says whether another should follow at once. */
  public boolean step(Transaction tx, long id) {
    StagingTransaction transaction = StagingTransaction.lock(tx, id);
    if (!transaction.status().isImporting() || !ImportQueueTable.isFirstInLane(tx, transaction)) {
      return false;
    }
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
        queue.setAside(tx, transaction);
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
              absent -> ParentsFirst.of(staged, range.total(), parentField));
      pending = new PendingRows(staged, order.positions(range.from(), range.to()));
      pending.decide(
          order::isInCycle,
          rows -> rows.stream().map(row -> Upsert.cycle(row, parentField)).toList());
    }
    pending.decide(position -> true, rows -> pass.apply(tx, context, rows));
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
