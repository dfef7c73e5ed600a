package org.tallyhouse.platform.db;

import java.util.Arrays;
import java.util.Collection;

/** Asks for the rows of many keys in few statements, all of the same text. */
public final class InList {
  private static final int SIZE = 100;
  private static final String MANY = " IN (?" + ",?".repeat(SIZE - 1) + ")";

  private InList() {}

  /** Streams the rows of a query that ends in a column's name, where that column is in a set. */
  public static void each(
      Transaction tx, String sql, Collection<?> values, Transaction.RowConsumer consumer) {
    Object[] all = values.stream().distinct().toArray();
    if (all.length == 1) {
      tx.each(sql + " = ?", consumer, all);
      return;
    }
    for (int start = 0; start < all.length; start += SIZE) {
      Object[] parameters = Arrays.copyOfRange(all, start, start + SIZE);
      // Derby takes far longer to compile a statement than to skip a repeated value.
      Arrays.fill(parameters, Math.min(SIZE, all.length - start), SIZE, all[start]);
      tx.each(sql + MANY, consumer, parameters);
    }
  }
}
