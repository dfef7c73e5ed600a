package org.tallyhouse.platform.db;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Asks for the rows of many keys in few statements, which look each key up in an index. */
public final class InList {
  private static final int SIZE = 100;
  private static final String MANY = " IN (?" + ",?".repeat(SIZE - 1) + ")";

  /**
   * Forces one index lookup for each key. With IN, PostgreSQL would scan a table of which it has no
   * statistics yet, and keep that plan as the table grows.
   */
  private static final String LOOK_UP_EACH =
      "SELECT found.* FROM unnest(?) AS wanted(wanted_key), LATERAL (%s = wanted_key OFFSET 0) found";

  private static final String LOOK_UP_PAIRS =
      """
      SELECT found.* FROM unnest(?) AS firsts(first_key), unnest(?) AS seconds(second_key),
        LATERAL (%s %s = first_key AND %s = second_key OFFSET 0) found\
      """;

  private InList() {}

  /**
   * Streams the rows of a query that ends in a column's name, where that column is in a set.
   *
   * @param values all texts, or all numbers
   * @param earlier the parameters of the query's other conditions
   */
  public static void each(
      Transaction tx,
      String sql,
      Collection<?> values,
      Transaction.RowConsumer consumer,
      Object... earlier) {
    Object[] all = values.stream().distinct().toArray();
    if (all.length == 1) {
      tx.each(sql + " = ?", consumer, joined(earlier, all));
    } else if (all.length > 1 && tx.dialect().takesArrays()) {
      tx.each(LOOK_UP_EACH.formatted(sql), consumer, joined(new Object[] {typed(all)}, earlier));
    } else {
      for (int start = 0; start < all.length; start += SIZE) {
        tx.each(sql + MANY, consumer, joined(earlier, padded(all, start, SIZE)));
      }
    }
  }

  /**
   * As {@link #each}, for a column that is not the first of its index. Derby would then scan the
   * index from the lowest value to the highest, so it is asked for one value after another.
   */
  public static void eachByLaterColumn(
      Transaction tx,
      String sql,
      Collection<?> values,
      Transaction.RowConsumer consumer,
      Object... earlier) {
    if (tx.dialect().takesArrays()) {
      each(tx, sql, values, consumer, earlier);
    } else {
      values.stream().distinct().forEach(value -> each(tx, sql, List.of(value), consumer, earlier));
    }
  }

  /**
   * Streams the rows for each pair of a first and a second value, of a query that ends in WHERE or
   * AND. An index must begin with the two columns, and neither list may be empty or hold a value
   * twice.
   */
  public static void eachPair(
      Transaction tx,
      String sql,
      String firstColumn,
      List<?> firsts,
      String secondColumn,
      List<?> seconds,
      Transaction.RowConsumer consumer) {
    if (tx.dialect().takesArrays() && firsts.size() * seconds.size() > 1) {
      String lookUp = LOOK_UP_PAIRS.formatted(sql, firstColumn, secondColumn);
      tx.each(lookUp, consumer, typed(firsts.toArray()), typed(seconds.toArray()));
    } else {
      for (Object second : seconds) {
        each(tx, sql + " " + secondColumn + " = ? AND " + firstColumn, firsts, consumer, second);
      }
    }
  }

  /** Some values from an index on, padded with a repeat so that Derby compiles one statement. */
  static Object[] padded(Object[] all, int start, int size) {
    Object[] some = Arrays.copyOfRange(all, start, start + size);
    Arrays.fill(some, Math.min(size, all.length - start), size, all[start]);
    return some;
  }

  /** The values in an array of their own type, which the driver needs. */
  private static Object typed(Object[] all) {
    return Arrays.copyOf(all, all.length, all[0].getClass().arrayType().asSubclass(Object[].class));
  }

  private static Object[] joined(Object[] first, Object[] second) {
    return Stream.of(first, second).flatMap(Arrays::stream).toArray();
  }
}
