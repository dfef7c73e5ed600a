package org.tallyhouse.catalog;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.Row;

/** Loads the catalog rows that a list of rows refers to, and finds references that are broken. */
@Exported
public final class References {
  private final Transaction tx;
  private final List<EntityField> fields;

  /** The rows referred to, by the name of their entity and then by their key. */
  private final Map<String, Map<String, Row>> targets = new HashMap<>();

  /** Reads in bulk all rows that the given rows of one entity refer to. */
  public References(Transaction tx, EntityType type, List<Row> rows) {
    this.tx = tx;
    this.fields = type.fields().stream().filter(field -> field.references() != null).toList();
    for (EntityField field : fields) {
      Set<String> keys = new HashSet<>();
      rows.forEach(row -> keys.add(row.text(field.name())));
      keys.remove("");
      targetsOf(field).putAll(tableOf(field).find(tx, keys));
    }
  }

  /** The catalog row that a row's field refers to, or null if there is none. */
  public @Nullable Row target(Row row, EntityField field) {
    return targetsOf(field).get(row.text(field.name()));
  }

  /** An error message for each field of the row that refers to a row that does not exist. */
  public List<String> missing(Row row) {
    List<String> errors = new ArrayList<>();
    for (EntityField field : fields) {
      String key = row.text(field.name());
      if (!key.isEmpty() && target(row, field) == null) {
        errors.add(
            "%s \"%s\" refers to no %s: it was never sent, or its own row was not imported."
                .formatted(field.name(), key, field.references()));
      }
    }
    return errors;
  }

  /** Whether a row would be its own ancestor. */
  boolean closesCycle(Row row, EntityField parentField) {
    String key = row.text(parentField.name());
    while (!key.isEmpty() && !key.equals(row.key())) {
      Row ancestor =
          targetsOf(parentField)
              .computeIfAbsent(
                  key, absent -> tableOf(parentField).find(tx, Set.of(absent)).get(absent));
      key = ancestor == null ? "" : ancestor.text(parentField.name());
    }
    return !key.isEmpty();
  }

  /** Lets later rows refer to one that is about to be written. */
  void add(Row row) {
    Map<String, Row> ofItsEntity = targets.get(row.type().name());
    if (ofItsEntity != null) {
      ofItsEntity.put(row.key(), row);
    }
  }

  private Map<String, Row> targetsOf(EntityField field) {
    return targets.computeIfAbsent(requireNonNull(field.references()), _ -> new HashMap<>());
  }

  private static CatalogTable tableOf(EntityField field) {
    return CatalogTable.of(requireNonNull(field.references()));
  }
}
