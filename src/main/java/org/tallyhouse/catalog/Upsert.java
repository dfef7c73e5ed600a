package org.tallyhouse.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.db.ChangeClock;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.platform.schema.RowResult;

/** Applies changes to rows of one entity, and writes only the rows that then differ. */
@Exported
public final class Upsert {
  private final Map<String, Row> stored;
  private final References references;
  private final @Nullable EntityField parentField;
  private final List<Row> created = new ArrayList<>();
  private final List<Row> updated = new ArrayList<>();

  private Upsert(Transaction tx, EntityType type, List<Row> changes) {
    this.stored = CatalogTable.of(type.name()).find(tx, changes.stream().map(Row::key).toList());
    this.references = new References(tx, type, changes);
    this.parentField = type.parentField().orElse(null);
  }

  /**
   * Returns a result for each change.
   *
   * @param changes rows with distinct keys, in which each comes after its parent
   */
  public static List<RowResult> apply(
      Transaction tx, EntityType type, List<Row> changes, long externalSystemId) {
    // The lock also keeps what is read here from changing before it is written.
    ChangeClock clock = ChangeClock.lock(tx, type.name());
    Upsert upsert = new Upsert(tx, type, changes);
    List<RowResult> results = changes.stream().map(upsert::decide).toList();
    int writes = upsert.created.size() + upsert.updated.size();
    if (writes > 0) {
      CatalogTable.of(type.name())
          .write(tx, upsert.created, upsert.updated, externalSystemId, clock.reserve(writes));
    }
    return results;
  }

  /** The result of a row that would be its own ancestor. */
  public static RowResult cycle(Row row, EntityField parentField) {
    return RowResult.failed(
        "%s \"%s\" makes a cycle: %s would be its own ancestor."
            .formatted(parentField.name(), row.text(parentField.name()), row.label()));
  }

  private RowResult decide(Row change) {
    List<String> missing = references.missing(change);
    if (!missing.isEmpty()) {
      return new RowResult(RowOutcome.FAILED, missing);
    }
    Row before = stored.get(change.key());
    Row after = change.appliedTo(before);
    if (before == null) {
      created.add(after);
    } else if (after.hasValuesOf(before)) {
      return RowResult.of(RowOutcome.UNCHANGED);
    } else if (parentField != null
        && !after.text(parentField.name()).equals(before.text(parentField.name()))
        && references.closesCycle(after, parentField)) {
      return cycle(after, parentField);
    } else {
      updated.add(after);
    }
    references.add(after);
    return RowResult.of(before == null ? RowOutcome.CREATED : RowOutcome.UPDATED);
  }
}
