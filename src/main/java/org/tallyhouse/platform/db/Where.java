package org.tallyhouse.platform.db;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Builds the WHERE clause of a filtered list. A condition whose value is null is left out. */
public final class Where {
  private final StringJoiner conditions =
      new StringJoiner(" AND ", " WHERE ", " ").setEmptyValue(" ");
  private final List<Object> parameters = new ArrayList<>();

  /** Adds a condition with one parameter, unless that is null. */
  public Where and(String condition, @Nullable Object parameter) {
    if (parameter != null) {
      conditions.add(condition);
      parameters.add(parameter);
    }
    return this;
  }

  /** Adds the condition that a column has one of a few values, unless there are none. */
  public Where in(String column, Collection<?> values) {
    if (!values.isEmpty()) {
      int size = Integer.highestOneBit(values.size() * 2 - 1);
      conditions.add(column + " IN (?" + ",?".repeat(size - 1) + ")");
      parameters.addAll(List.of(InList.padded(values.toArray(), 0, size)));
    }
    return this;
  }

  /** Adds a condition with two parameters. */
  public Where andBoth(String condition, Object first, Object second) {
    and(condition, first).parameters.add(second);
    return this;
  }

  /**
   * Adds the condition that a column contains a text in any letter case, unless the text is null.
   */
  public Where contains(Dialect dialect, String column, @Nullable String text) {
    if (text == null) {
      return this;
    }
    // PostgreSQL's LOWER depends on the locale of the database, and in "C" knows only ASCII.
    return dialect.hasRegularExpressions()
        ? and("(" + column + ") ~ ?", AnyCase.regex(text))
        : and(
            "LOWER(" + column + ") LIKE ? ESCAPE '!'",
            "%" + text.toLowerCase(Locale.ROOT).replaceAll("[!%_]", "!$0") + "%");
  }

  public String sql() {
    return conditions.toString();
  }

  public Object[] parameters() {
    return parameters.toArray();
  }

  /** The clause that limits a query to a number of rows. */
  public static String first(int rows) {
    return " FETCH FIRST " + rows + " ROWS ONLY";
  }

  /**
   * The hint that follows a table's name in a SELECT to make Derby use an index. Its planner
   * otherwise keeps a plan made for an empty table, and a scan waits for every writer. PostgreSQL
   * reads this as a comment.
   */
  public static String using(String index) {
    return " --DERBY-PROPERTIES index=" + index + "\n";
  }
}
