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
import org.tallyhouse.platform.paging.Cursors;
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
    return database.get(tx -> CatalogTable.of(type.name()).get(tx, key));
  }

  /**
   * A page of rows, sorted by key.
   *
   * @param keyPrefix the start of the key, which is looked up in an index
   * @param name a text that the name contains, which needs a scan
   */
  public Page<StoredRow> list(
      EntityType type, @Nullable String keyPrefix, @Nullable String name, Paging paging) {
    return database.get(tx -> CatalogTable.of(type.name()).page(tx, keyPrefix, name, paging));
  }

  /** A page of an export, sorted by last change. A cursor continues where its page ended. */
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
    long last = page.isEmpty() ? after : Micros.of(requireNonNull(page.getLast().changedAt()));
    return new ExportPage(page, Cursors.encode(List.of(type.name(), last)), rows.size() > take);
  }

  private static long stamp(EntityType type, String cursor) {
    // The first release wrote the two parts as plain text ("Article-17"), and clients still hold
    // those.
    List<String> parts =
        cursor.startsWith(type.name() + "-")
            ? List.of(cursor.split("-", -1))
            : Cursors.decode(cursor);
    if (parts.size() != 2
        || !parts.get(0).equals(type.name())
        || !parts.get(1).matches("\\d{1,18}")) {
      throw new BadValue("is not the Cursor of an earlier page of this entity");
    }
    return Long.parseLong(parts.get(1));
  }
}
