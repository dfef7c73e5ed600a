package org.tallyhouse.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.ExportPage;
import org.tallyhouse.platform.schema.StoredRow;
import org.tallyhouse.platform.values.BadValue;

/** Reads articles, addresses and customers. */
@Exported
@Service
public class Catalog {
  private final Database database;

  @Inject
  public Catalog(Database database) {
    this.database = database;
  }

  public Optional<StoredRow> find(EntityType type, String key) {
    CatalogTable table = CatalogTable.of(type.name());
    Where where = new Where().and(table.keyColumn() + " = ?", key);
    return database.get(tx -> table.byKey(tx, where, 1)).stream().findFirst();
  }

  /**
   * Rows in the order of their keys.
   *
   * @param keyPrefix how the key begins, which the index finds
   * @param name a text in the name, which takes a scan to find
   */
  public Page<StoredRow> list(
      EntityType type, @Nullable String keyPrefix, @Nullable String name, Paging paging) {
    CatalogTable table = CatalogTable.of(type.name());
    String key = table.keyColumn();
    Where where =
        new Where()
            .and(
                key + (paging.after().isEmpty() ? " >= ?" : " > ?"),
                paging.text(0, requireNonNullElse(keyPrefix, "")))
            .and(key + " < ?", keyPrefix == null ? null : keyPrefix + Character.MAX_VALUE)
            .contains("name", name);
    return paging.page(
        database.get(tx -> table.byKey(tx, where, paging.fetch())),
        stored -> List.of(stored.row().key()));
  }

  /** Rows in the order of their last change. A cursor carries on where its page ended. */
  public ExportPage changes(
      EntityType type, @Nullable Instant since, @Nullable String cursor, int take) {
    long start = since == null ? 0 : Micros.of(since) - 1;
    long after =
        Math.max(
            start,
            requireNonNullElse(Refusal.parameter("Cursor", cursor, text -> stamp(type, text)), 0L));
    List<StoredRow> rows =
        database.get(tx -> CatalogTable.of(type.name()).changedAfter(tx, after, take + 1));
    List<StoredRow> page = rows.subList(0, Math.min(take, rows.size()));
    long last =
        page.isEmpty() ? after : Micros.of(requireNonNull(page.get(page.size() - 1).changedAt()));
    return new ExportPage(page, type.name() + "-" + last, rows.size() > take);
  }

  private static long stamp(EntityType type, String cursor) {
    if (!cursor.matches(type.name() + "-\\d{1,18}")) {
      throw new BadValue("is not the Cursor of an earlier page of this entity");
    }
    return Long.parseLong(cursor.substring(type.name().length() + 1));
  }
}
