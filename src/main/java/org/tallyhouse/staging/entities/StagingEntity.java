package org.tallyhouse.staging.entities;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.ExportPage;
import org.tallyhouse.platform.schema.Row;

/** An entity's declaration, with its import and its export. */
public interface StagingEntity {
  EntityType type();

  /** How many rows one short transaction can import. */
  int rowsPerStep();

  List<ImportPass> passes();

  ExportPage export(
      Caller caller, @Nullable Instant changedSince, @Nullable String cursor, int take);

  /**
   * Ends the work that its import has started elsewhere, because the import is being stopped.
   * Returns a sentence about any of that work that could no longer be stopped.
   */
  default Optional<String> stop(Transaction tx, long transactionId, Caller by) {
    return Optional.empty();
  }

  /** Deletes what its import has kept about a transaction. */
  default void deleteImportState(Transaction tx, long transactionId) {}

  /** Why a caller may not send a row, if they may not. */
  default Optional<String> whyForbidden(Caller caller, Row row) {
    return Optional.empty();
  }
}
