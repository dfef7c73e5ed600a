package org.tallyhouse.staging.report;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.integrations.ExternalSystemTable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.platform.schema.RowResult;
import org.tallyhouse.staging.entities.Entities;
import org.tallyhouse.staging.rows.Chunk;
import org.tallyhouse.staging.rows.Counts;
import org.tallyhouse.staging.rows.RowCountTable;
import org.tallyhouse.staging.rows.RowReport;
import org.tallyhouse.staging.rows.StagedRowTable;
import org.tallyhouse.staging.transaction.ProcessingStatus;
import org.tallyhouse.staging.transaction.StagingTransaction;
import org.tallyhouse.staging.transaction.StagingTransactionTable;
import org.tallyhouse.staging.transaction.TransactionView;

/** Reads the state of staging transactions, and the results of their rows. */
@Service
public class StagingReports {
  /**
   * A page of row results. Row numbers count from 1 across all calls that sent the entity.
   *
   * @param total the number of results on all pages together
   */
  public record Results(ProcessingStatus status, int total, List<RowReport> rows) {}

  private final Database database;
  private final Entities entities;

  @Inject
  public StagingReports(Database database, Entities entities) {
    this.database = database;
    this.entities = entities;
  }

  public TransactionView status(long id) {
    return database.get(
        tx -> view(tx, StagingTransaction.read(tx, id), ExternalSystemTable.names(tx)));
  }

  /** Transactions, newest first. */
  Page<TransactionView> list(
      @Nullable Long externalSystemId, @Nullable ProcessingStatus status, Paging paging) {
    return database.get(tx -> {
      Map<Long, String> systems = ExternalSystemTable.names(tx);
      return StagingTransactionTable.page(tx, externalSystemId, status, paging)
          .map(transaction -> view(tx, transaction, systems));
    });
  }

  public Results results(long id, EntityType type, boolean onlyErrors, int skip, int take) {
    return database.get(tx -> {
      ProcessingStatus status = StagingTransaction.read(tx, id).status();
      Counts counts = RowCountTable.of(tx, id, type);
      StagedRowTable staged = new StagedRowTable(tx, id, type);
      if (onlyErrors) {
        List<RowReport> errors = errors(staged, skip, take);
        return new Results(status, counts.errors(), errors);
      }
      int end = (int) Math.min(counts.received(), (long) skip + take);
      List<RowReport> rows = new ArrayList<>();
      staged.each(
          skip,
          end,
          chunk ->
              IntStream.range(Math.max(skip, chunk.first()), Math.min(end, chunk.end()))
                  .forEach(position -> rows.add(report(chunk, position, status.isFinished()))));
      return new Results(status, counts.received(), rows);
    });
  }

  private static List<RowReport> errors(StagedRowTable staged, int skip, int take) {
    List<RowReport> rows = new ArrayList<>();
    int toSkip = skip;
    for (StagedRowTable.Errors errors : staged.errors()) {
      if (toSkip < errors.count() && rows.size() < take) {
        Chunk chunk = staged.at(errors.first());
        IntStream.range(chunk.first(), chunk.end())
            .filter(position -> chunk.result(position).outcome().isError())
            .skip(toSkip)
            .limit(take - rows.size())
            .forEach(position -> rows.add(report(chunk, position, false)));
      }
      toSkip = Math.max(0, toSkip - errors.count());
    }
    return rows;
  }

  private static RowReport report(Chunk chunk, int position, boolean isFinished) {
    RowResult result = chunk.result(position);
    boolean isDiscarded = isFinished && result.outcome() == RowOutcome.PENDING;
    return RowReport.of(
        position + 1,
        chunk.row(position),
        isDiscarded ? RowResult.of(RowOutcome.DISCARDED) : result);
  }

  private TransactionView view(
      Transaction tx, StagingTransaction transaction, Map<Long, String> systems) {
    List<String> order = entities.names();
    return transaction.view(
        systems.getOrDefault(transaction.externalSystemId(), ""),
        RowCountTable.of(tx, transaction.id()).stream()
            .sorted(Comparator.comparingInt(counts -> order.indexOf(counts.entity())))
            .toList());
  }
}
