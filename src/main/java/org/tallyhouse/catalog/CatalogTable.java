package org.tallyhouse.catalog;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.ExternalSystems;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.InList;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.Field;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.StoredRow;
import org.tallyhouse.platform.values.Numbers;

/** The table of one entity. Its SQL follows from the entity's declaration. */
final class CatalogTable {
  private static final String SELECT = "SELECT %s, external_system_id, changed_at FROM %s";
  private static final String INSERT =
      "INSERT INTO %s (%s, external_system_id, changed_at, %s) VALUES (%s)";
  private static final String UPDATE =
      "UPDATE %s SET %s = ?, external_system_id = ?, changed_at = ? WHERE %s = ?";

  private static final Map<String, CatalogTable> TABLES =
      CatalogEntities.ALL.stream().collect(Collectors.toMap(EntityType::name, CatalogTable::new));

  private final EntityType type;
  private final String table;
  private final String key;
  private final String select;
  private final String insert;
  private final String update;

  private CatalogTable(EntityType type) {
    List<String> columns = type.fields().stream().map(field -> sqlName(field.name())).toList();
    List<String> others = columns.subList(1, columns.size());
    this.type = type;
    this.table = "catalog_" + sqlName(type.name());
    this.key = columns.get(0);
    this.select = SELECT.formatted(String.join(", ", columns), table);
    this.insert =
        INSERT.formatted(table, String.join(", ", others), key, marks(columns.size() + 2));
    this.update = UPDATE.formatted(table, String.join(" = ?, ", others), key);
  }

  static CatalogTable of(String entity) {
    return requireNonNull(TABLES.get(entity));
  }

  /** Those of the keys that are stored, with their rows. */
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

  /** Writes new and changed rows, each with a stamp of its own. */
  void write(Transaction tx, List<Row> created, List<Row> updated, long systemId, long firstStamp) {
    AtomicLong stamp = new AtomicLong(firstStamp);
    tx.batch(insert, created, row -> parameters(row, systemId, stamp.getAndIncrement()));
    tx.batch(update, updated, row -> parameters(row, systemId, stamp.getAndIncrement()));
  }

  List<StoredRow> changedAfter(Transaction tx, long stamp, int limit) {
    Where where = new Where().and("changed_at > ?", stamp);
    return list(tx, "_changes", where, "changed_at", limit);
  }

  List<StoredRow> byKey(Transaction tx, Where where, int limit) {
    return list(tx, "_key", where, key, limit);
  }

  String keyColumn() {
    return key;
  }

  private List<StoredRow> list(Transaction tx, String index, Where where, String order, int limit) {
    Map<Long, String> systems = ExternalSystems.names(tx);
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

  /** The key comes last, so that one order serves the INSERT and the UPDATE. */
  private @Nullable Object[] parameters(Row row, long systemId, long stamp) {
    int fields = type.fields().size();
    @Nullable Object[] parameters = new Object[fields + 2];
    for (int i = 1; i < fields; i++) {
      String value = row.get(i);
      parameters[i - 1] = value == null ? null : typed(type.fields().get(i), value);
    }
    parameters[fields - 1] = systemId;
    parameters[fields] = stamp;
    parameters[fields + 1] = row.key();
    return parameters;
  }

  private static Object typed(Field field, String value) {
    return switch (field.type().kind()) {
      case DECIMAL -> new BigDecimal(value);
      case FLAG -> Boolean.valueOf(value);
      case TEXT, DATE, MOMENT -> value;
    };
  }

  private static String sqlName(String name) {
    return name.replaceAll("(?<=.)[A-Z]", "_$0").toLowerCase(Locale.ROOT);
  }

  private static String marks(int count) {
    return String.join(", ", Collections.nCopies(count, "?"));
  }
}
