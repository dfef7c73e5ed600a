package org.tallyhouse.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.integrations.ExternalSystemTable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.BulkTable;
import org.tallyhouse.platform.db.InList;
import org.tallyhouse.platform.db.SqlType;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.StoredRow;
import org.tallyhouse.platform.values.Numbers;

/** The table of one entity. Its SQL follows from the entity's declaration. */
final class CatalogTable {
  private static final String SELECT = "SELECT %s, external_system_id, changed_at FROM %s";

  private static final Map<String, CatalogTable> TABLES =
      CatalogEntities.ALL.stream().collect(Collectors.toMap(EntityType::name, CatalogTable::new));

  private final EntityType type;
  private final String table;
  private final String key;
  private final String select;
  private final BulkTable<Write> writer;

  private record Write(Row row, long systemId, long stamp) {}

  private CatalogTable(EntityType type) {
    List<String> columns = type.fields().stream().map(field -> sqlName(field.name())).toList();

    this.type = type;
    this.table = "catalog_" + sqlName(type.name());
    this.key = columns.getFirst();
    this.select = SELECT.formatted(String.join(", ", columns), table);
    this.writer =
        new BulkTable<Write>(table)
            .key(key, SqlType.TEXT, write -> write.row.key())
            .column("external_system_id", SqlType.BIGINT, Write::systemId)
            .column("changed_at", SqlType.BIGINT, Write::stamp);
    IntStream.range(1, columns.size()).forEach(i -> addColumn(columns.get(i), i));
  }

  static CatalogTable of(String entity) {
    return requireNonNull(TABLES.get(entity));
  }

  /** The stored rows that have these keys, by key. */
  Map<String, Row> find(Transaction tx, Collection<String> keys) {
    Map<String, Row> found = new HashMap<>();
    InList.each(
        tx,
        select + Where.using(table + "_key") + "WHERE " + key,
        keys,
        stored -> {
          Row row = read(stored);
          found.put(row.key(), row);
        });
    return found;
  }

  /** Writes new and changed rows. Each gets its own change time, counted from the first stamp. */
  void write(Transaction tx, List<Row> created, List<Row> updated, long systemId, long firstStamp) {
    writer.insert(tx, stamped(created, systemId, firstStamp));
    writer.update(tx, stamped(updated, systemId, firstStamp + created.size()));
  }

  /** Stamps follow the given order, so that an export has parents before their children. */
  private static List<Write> stamped(List<Row> rows, long systemId, long firstStamp) {
    return IntStream.range(0, rows.size())
        .mapToObj(i -> new Write(rows.get(i), systemId, firstStamp + i))
        .toList();
  }

  List<StoredRow> changedAfter(Transaction tx, long stamp, int limit) {
    Where where = new Where().and("changed_at > ?", stamp);
    return list(tx, "_changes", where, "changed_at", limit);
  }

  Optional<StoredRow> get(Transaction tx, String keyValue) {
    return list(tx, "_key", new Where().and(key + " = ?", keyValue), key, 1).stream().findFirst();
  }

  Page<StoredRow> page(
      Transaction tx, @Nullable String keyPrefix, @Nullable String name, Paging paging) {
    Where where =
        new Where()
            .and(
                key + (paging.after().isEmpty() ? " >= ?" : " > ?"),
                paging.text(0, requireNonNullElse(keyPrefix, "")))
            .and(key + " < ?", keyPrefix == null ? null : keyPrefix + Character.MAX_VALUE)
            .contains(tx.dialect(), "name", name);
    return paging.page(
        list(tx, "_key", where, key, paging.fetch()), stored -> List.of(stored.row().key()));
  }

  private List<StoredRow> list(Transaction tx, String index, Where where, String order, int limit) {
    Map<Long, String> systems = ExternalSystemTable.names(tx);
    int fields = type.fields().size();
    return tx.list(
        select
            + Where.using(table + index)
            + where.sql()
            + "ORDER BY "
            + order
            + Where.first(limit),
        stored ->
            new StoredRow(
                read(stored),
                Micros.toInstant(stored.getLong(fields + 2)),
                systems.get(stored.getLong(fields + 1))),
        where.parameters());
  }

  private Row read(ResultSet stored) throws SQLException {
    @Nullable String[] values = new String[type.fields().size()];
    for (int i = 0; i < values.length; i++) {
      Object value = stored.getObject(i + 1);
      values[i] =
          value instanceof BigDecimal number
              ? Numbers.tidy(number).toPlainString()
              : Objects.toString(value, null);
    }
    return new Row(type, values);
  }

  private void addColumn(String name, int index) {
    Function<Write, Optional<String>> text = write -> Optional.ofNullable(write.row.get(index));
    switch (type.fields().get(index).type().kind()) {
      case DECIMAL ->
          writer.column(
              name, SqlType.DECIMAL, write -> text.apply(write).map(BigDecimal::new).orElse(null));
      case FLAG ->
          writer.column(
              name, SqlType.FLAG, write -> text.apply(write).map(Boolean::valueOf).orElse(null));
      case TEXT, DATE, DATE_TIME ->
          writer.column(name, SqlType.TEXT, write -> write.row.get(index));
    }
  }

  private static String sqlName(String name) {
    return name.replaceAll("(?<=.)[A-Z]", "_$0").toLowerCase(Locale.ROOT);
  }
}
