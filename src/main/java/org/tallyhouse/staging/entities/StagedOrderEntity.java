package org.tallyhouse.staging.entities;

import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.catalog.References;
import org.tallyhouse.orders.rows.OrderEntity;
import org.tallyhouse.orders.rows.OrderExport;
import org.tallyhouse.orders.rows.OrderImport;
import org.tallyhouse.orders.rows.OrderRow;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.ExportPage;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.platform.schema.RowResult;

/** Orders, their lines or their payments. They go into the same orders that the REST API takes. */
record StagedOrderEntity(OrderEntity entity, OrderImport imports, OrderExport exports)
    implements StagingEntity {
  @Override
  public EntityType type() {
    return entity.type();
  }

  @Override
  public int rowsPerStep() {
    return 1000;
  }

  @Override
  public List<ImportPass> passes() {
    return List.of(this::upsert);
  }

  /** Fails the rows that refer to something missing from the catalog, and imports the others. */
  private List<RowResult> upsert(Transaction tx, ImportContext context, List<Row> rows) {
    References references = new References(tx, type(), rows);
    List<OrderRow> changes =
        rows.stream()
            .filter(row -> references.missing(row).isEmpty())
            .map(row -> entity.change(row, references))
            .toList();
    Iterator<RowResult> results =
        imports.upsert(tx, entity, changes, context.system().name()).iterator();
    return rows.stream()
        .map(references::missing)
        .map(errors -> errors.isEmpty() ? results.next() : new RowResult(RowOutcome.FAILED, errors))
        .toList();
  }

  @Override
  public ExportPage export(
      Caller caller,
      @Nullable Instant changedSince,
      @Nullable String cursor,
      int take,
      LongConsumer reserve) {
    return exports.changes(entity, changedSince, cursor, take, reserve);
  }
}
