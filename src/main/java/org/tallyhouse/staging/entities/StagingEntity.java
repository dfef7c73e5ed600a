package org.tallyhouse.staging.entities;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.ExportPage;
import org.tallyhouse.platform.schema.Row;

/** An entity that integrations exchange: its fields, and how it is imported and exported. */
public interface StagingEntity {
  EntityType type();

  /** How many rows the import applies in one database transaction. */
  int rowsPerStep();

  List<ImportPass> passes();

  /**
   * A page of an export.
   *
   * @param reserve is asked for more heap if the page needs more than its number of rows suggests
   */
  ExportPage export(
      Caller caller,
      @Nullable Instant changedSince,
      @Nullable String cursor,
      int take,
      LongConsumer reserve);

  /**
   * Cancels the work that this entity's import has started elsewhere, because an operator is
   * stopping the import. Returns a sentence for the operator if some of it came too far to cancel.
   */
  default Optional<String> stop(Transaction tx, long transactionId, Caller by) {
    return Optional.empty();
  }

  /** Deletes what this entity's import has stored about a transaction that is being purged. */
  default void deleteImportState(Transaction tx, long transactionId) {}

  /** Returns the reason if the caller is not allowed to send this row. */
  default Optional<String> whyForbidden(Caller caller, Row row) {
    return Optional.empty();
  }
}
