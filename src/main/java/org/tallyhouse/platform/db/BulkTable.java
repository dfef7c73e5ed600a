package org.tallyhouse.platform.db;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes many rows of one table. Derby gets a batch of statements. PostgreSQL gets a COPY, or one
 * statement with an array for each column, which spares both sides most of their work for each row.
 */
public final class BulkTable<T> {
  private record Column<T>(String name, SqlType type, Function<T, @Nullable Object> value) {}

  /**
   * Switches PostgreSQL's scans off, or back on with nulls. Its statistics lag behind a bulk load,
   * so it would take a large table for a small one and scan it.
   */
  private static final String LOOK_UP_EACH =
      "SELECT set_config('enable_hashjoin', ?, true), set_config('enable_mergejoin', ?, true),"
          + " set_config('enable_seqscan', ?, true)";

  /** Up to this many rows, a plain batch is just as quick on PostgreSQL. */
  private static final int FEW = 8;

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

  /** Adds a column by which rows are found. An index must begin with the first of them. */
  public BulkTable<T> key(String name, SqlType type, Function<T, @Nullable Object> value) {
    key.add(new Column<>(name, type, value));
    return this;
  }

  public void insert(Transaction tx, List<T> rows) {
    if (rows.isEmpty()) {
      return;
    }
    List<Column<T>> all = all();
    String target = table + " (" + join(all, ", ", Column::name) + ")";
    if (!inBulk(tx, rows)) {
      batch(tx, "INSERT INTO " + target + " VALUES (" + join(all, ", ", _ -> "?") + ")", all, rows);
      return;
    }
    try (BinaryCopy copy = new BinaryCopy(tx, target)) {
      for (T row : rows) {
        copy.beginRow(all.size());
        for (Column<T> column : all) {
          copy.add(column.type, column.value.apply(row));
        }
      }
      copy.end();
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
  }

  /**
   * As {@link #insert}, but if one of the rows would break a unique index, this inserts none and
   * returns false. The transaction can then go on.
   */
  public boolean insertUnlessDuplicate(Transaction tx, List<T> rows) {
    if (rows.isEmpty()) {
      return true;
    }
    try {
      tx.allOrNothing(() -> insert(tx, rows));
      return true;
    } catch (DatabaseFailure e) {
      if (e.isDuplicateKey()) {
        return false;
      }
      throw e;
    }
  }

  /**
   * Updates rows, no two of which may have the same key, and returns those that it did not find.
   */
  public List<T> update(Transaction tx, List<T> rows) {
    if (rows.isEmpty()) {
      return rows;
    }
    BitSet found = new BitSet();
    if (inBulk(tx, rows)) {
      String set = join(columns, ", ", column -> column.name + " = new_" + column.name);
      String sql = "UPDATE %s SET %s FROM %s RETURNING place".formatted(table, set, given(columns));
      lookUpEach(tx, () -> tx.list(sql, row -> row.getInt(1) - 1, arrays(all(), rows)))
          .forEach(found::set);
    } else {
      String set = join(columns, ", ", column -> column.name + " = ?");
      int[] counts = batch(tx, "UPDATE " + table + " SET " + set + whereKey(), all(), rows);
      IntStream.range(0, counts.length).filter(i -> counts[i] > 0).forEach(found::set);
    }
    return IntStream.range(0, rows.size()).filter(i -> !found.get(i)).mapToObj(rows::get).toList();
  }

  /** Deletes rows, and returns how many it found. */
  public int delete(Transaction tx, List<T> rows) {
    if (inBulk(tx, rows)) {
      return lookUpEach(
          tx,
          () ->
              tx.update("DELETE FROM " + table + " USING " + given(List.of()), arrays(key, rows)));
    }
    return rows.isEmpty()
        ? 0
        : IntStream.of(batch(tx, "DELETE FROM " + table + whereKey(), key, rows)).sum();
  }

  private static boolean inBulk(Transaction tx, List<?> rows) {
    return rows.size() > FEW && tx.dialect().takesArrays();
  }

  private List<Column<T>> all() {
    return Stream.concat(columns.stream(), key.stream()).toList();
  }

  private String join(List<Column<T>> some, String separator, Function<Column<T>, String> text) {
    return some.stream().map(text).collect(Collectors.joining(separator));
  }

  private String whereKey() {
    return " WHERE " + join(key, " AND ", column -> column.name + " = ?");
  }

  private int[] batch(Transaction tx, String sql, List<Column<T>> some, List<T> rows) {
    return tx.batch(
        sql,
        rows,
        row -> {
          @Nullable Object[] values = new Object[some.size()];
          for (int i = 0; i < values.length; i++) {
            values[i] = some.get(i).value.apply(row);
          }
          return values;
        });
  }

  /** The SQL that reads the parameter arrays as a table, and joins it to this one by the key. */
  private String given(List<Column<T>> changed) {
    return "unnest(%s) WITH ORDINALITY AS given (%s%s, place) WHERE %s"
        .formatted(
            join(
                Stream.concat(changed.stream(), key.stream()).toList(),
                ", ",
                column -> "?::" + column.type.inPostgresql() + "[]"),
            join(changed, "", column -> "new_" + column.name + ", "),
            join(key, ", ", column -> "old_" + column.name),
            join(key, " AND ", column -> column.name + " = old_" + column.name));
  }

  private static <R> R lookUpEach(Transaction tx, Supplier<R> statement) {
    tx.each(LOOK_UP_EACH, _ -> {}, "off", "off", "off");
    R result = statement.get();
    tx.each(LOOK_UP_EACH, _ -> {}, null, null, null);
    return result;
  }

  private Object[] arrays(List<Column<T>> some, List<T> rows) {
    return some.stream().map(column -> array(column, rows)).toArray();
  }

  private Object array(Column<T> column, List<T> rows) {
    Stream<@Nullable Object> values = rows.stream().map(column.value);
    return switch (column.type) {
      case INTEGER -> values.toArray(Integer[]::new);
      case BIGINT -> values.toArray(Long[]::new);
      case BYTES -> values.toArray(byte[][]::new);
      case FLAG -> values.toArray(Boolean[]::new);
      case TEXT, DECIMAL ->
          values.map(value -> Objects.toString(value, null)).toArray(String[]::new);
    };
  }
}
