package org.tallyhouse.platform.db;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes many rows of one table. Derby gets a batch of statements; PostgreSQL gets one statement
 * with an array for each column, which spares both sides most of their work for each row.
 */
public final class BulkTable<T> {
  /** A column's type, and what a row gives for it. */
  public enum SqlType {
    /** A Long or an Integer. */
    NUMBER("bigint"),
    TEXT("text"),
    BYTES("bytea"),
    DECIMAL("numeric"),
    FLAG("boolean");

    private final String name;

    SqlType(String name) {
      this.name = name;
    }
  }

  private record Column<T>(String name, SqlType type, Function<T, @Nullable Object> value) {}

  /** The planner cannot know how large a node or table has just become, and must not scan it. */
  private static final String LOOK_UP_EACH =
      "SELECT set_config('enable_hashjoin', ?, true), set_config('enable_mergejoin', ?, true),"
          + " set_config('enable_seqscan', ?, true)";

  private final String table;
  private final List<Column<T>> columns = new ArrayList<>();
  private final List<Column<T>> key = new ArrayList<>();

  public BulkTable(String table) {
    this.table = table;
  }

  public BulkTable<T> column(String name, SqlType type, Function<T, @Nullable Object> value) {
    columns.add(new Column<>(name, type, value));
    return this;
  }

  /** Adds a column by which {@link #update} finds its rows. Together they must have an index. */
  public BulkTable<T> key(String name, SqlType type, Function<T, @Nullable Object> value) {
    key.add(new Column<>(name, type, value));
    return this;
  }

  public void insert(Transaction tx, List<T> rows) {
    String into = "INSERT INTO " + table + " (" + join(all(), ", ", Column::name) + ") ";
    if (takesArrays(tx, rows)) {
      tx.update(into + "SELECT * FROM " + unnest(), arrays(rows));
    } else {
      tx.batch(into + "VALUES (" + join(all(), ", ", column -> "?") + ")", rows, this::values);
    }
  }

  /** Updates rows with different keys, and returns those that it did not find. */
  public List<T> update(Transaction tx, List<T> rows) {
    BitSet found = new BitSet();
    if (takesArrays(tx, rows)) {
      String sql =
          "UPDATE %s stored SET %s FROM %s WITH ORDINALITY AS given (%s, place) WHERE %s RETURNING place"
              .formatted(
                  table,
                  join(columns, ", ", column -> column.name + " = given." + column.name),
                  unnest(),
                  join(all(), ", ", Column::name),
                  join(
                      key, " AND ", column -> "stored." + column.name + " = given." + column.name));
      tx.each(LOOK_UP_EACH, row -> {}, "off", "off", "off");
      tx.each(sql, row -> found.set(row.getInt(1) - 1), arrays(rows));
      tx.each(LOOK_UP_EACH, row -> {}, null, null, null);
    } else {
      String sql =
          "UPDATE %s SET %s WHERE %s"
              .formatted(
                  table,
                  join(columns, ", ", column -> column.name + " = ?"),
                  join(key, " AND ", column -> column.name + " = ?"));
      int[] counts = tx.batch(sql, rows, this::values);
      IntStream.range(0, counts.length).filter(i -> counts[i] > 0).forEach(found::set);
    }
    return IntStream.range(0, rows.size()).filter(i -> !found.get(i)).mapToObj(rows::get).toList();
  }

  private static boolean takesArrays(Transaction tx, List<?> rows) {
    return rows.size() > 8 && tx.dialect().takesArrays();
  }

  private List<Column<T>> all() {
    return Stream.concat(columns.stream(), key.stream()).toList();
  }

  private String join(List<Column<T>> some, String separator, Function<Column<T>, String> text) {
    return some.stream().map(text).collect(Collectors.joining(separator));
  }

  private String unnest() {
    return "unnest(" + join(all(), ", ", column -> "?::" + column.type.name + "[]") + ")";
  }

  private @Nullable Object[] values(T row) {
    @Nullable Object[] values = new Object[columns.size() + key.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          (i < columns.size() ? columns.get(i) : key.get(i - columns.size())).value.apply(row);
    }
    return values;
  }

  private Object[] arrays(List<T> rows) {
    return all().stream().map(column -> array(column, rows)).toArray();
  }

  private Object array(Column<T> column, List<T> rows) {
    Stream<@Nullable Object> values = rows.stream().map(column.value);
    return switch (column.type) {
      case NUMBER ->
          values
              .map(value -> value instanceof Integer small ? (Object) small.longValue() : value)
              .toArray(Long[]::new);
      case BYTES -> values.toArray(byte[][]::new);
      case FLAG -> values.toArray(Boolean[]::new);
      case TEXT, DECIMAL ->
          values.map(value -> Objects.toString(value, null)).toArray(String[]::new);
    };
  }
}
