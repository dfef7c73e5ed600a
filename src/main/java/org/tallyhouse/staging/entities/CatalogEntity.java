package org.tallyhouse.staging.entities;

import java.time.Instant;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.catalog.Catalog;
import org.tallyhouse.catalog.Upsert;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.ExportPage;

/** An entity of the catalog. */
record CatalogEntity(EntityType type, Catalog catalog) implements StagingEntity {
  @Override
  public int rowsPerStep() {
    return 5000;
  }

  @Override
  public List<ImportPass> passes() {
    return List.of(
        (tx, context, rows) -> Upsert.apply(tx, type, rows, context.system().externalSystemId()));
  }

  @Override
  public ExportPage export(
      Caller caller,
      @Nullable Instant changedSince,
      @Nullable String cursor,
      int take,
      LongConsumer reserve) {
    return catalog.changes(type, changedSince, cursor, take);
  }
}
