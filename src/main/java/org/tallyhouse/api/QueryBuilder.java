package org.tallyhouse.api;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement, put together from pieces of SQL and the values of their {@code ?} marks. */
public final class QueryBuilder {
  /** Turns the current row into a value. */
  @FunctionalInterface
  public interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final StringBuilder sql;
  private final List<@Nullable Object> parameters;

  public QueryBuilder(String sql, @Nullable Object... parameters) {
    this.sql = new StringBuilder(sql);
    this.parameters = new ArrayList<>(Arrays.asList(parameters));
  }

  /** Adds SQL, after a space. Values belong in the parameters, never in the text. */
  public QueryBuilder append(String text, @Nullable Object... values) {
    sql.append(' ').append(text);
    parameters.addAll(Arrays.asList(values));
    return this;
  }

  /** Ends a query with a limit on the number of rows. */
  public QueryBuilder limit(int rows) {
    return append("FETCH FIRST " + rows + " ROWS ONLY");
  }

  public String sql() {
    return sql.toString();
  }

  public @Nullable Object[] parameters() {
    return parameters.toArray();
  }

  /** Runs a query, and returns its rows. */
  public <T> List<T> list(Connection connection, Row<T> reader) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql());
        ResultSet rows = bound(statement).executeQuery()) {
      List<T> list = new ArrayList<>();
      while (rows.next()) {
        list.add(reader.read(rows));
      }
      return list;
    }
  }

  /** Runs an INSERT, UPDATE or DELETE, and returns how many rows it changed. */
  public int update(Connection connection) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql())) {
      return bound(statement).executeUpdate();
    }
  }

  private PreparedStatement bound(PreparedStatement statement) throws SQLException {
    for (int i = 0; i < parameters.size(); i++) {
      statement.setObject(i + 1, parameters.get(i));
    }
    return statement;
  }

  @Override
  public String toString() {
    return sql();
  }
}
