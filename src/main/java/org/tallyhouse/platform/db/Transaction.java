package org.tallyhouse.platform.db;

import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.Query;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;

/**
 * One transaction, for entities and SQL alike. Parameters may be what JDBC binds, an {@link
 * Instant} (as {@link Micros}), an enum (by name) or null.
 */
public final class Transaction {
  private static final int FETCH_SIZE = 2000;

  /** Turns the current row into a value. */
  @FunctionalInterface
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Takes one row after another. */
  @FunctionalInterface
  public interface RowConsumer {
    void accept(ResultSet row) throws SQLException;
  }

  private final EntityManager manager;
  private final Connection connection;
  private final Dialect dialect;
  private final List<Runnable> afterCommit = new ArrayList<>();
  private boolean changesEntities;

  Transaction(EntityManager manager, Dialect dialect) {
    this.manager = manager;
    this.connection = manager.unwrap(Connection.class);
    this.dialect = dialect;
  }

  public Dialect dialect() {
    return dialect;
  }

  public EntityManager entities() {
    changesEntities = true;
    return manager;
  }

  /** The connection, with all changes to entities written to it. */
  public Connection connection() {
    flush();
    return connection;
  }

  private void flush() {
    if (changesEntities) {
      manager.flush();
    }
  }

  /** Stores a new entity, which has its generated id afterwards. */
  public <T> T persist(T entity) {
    entities().persist(entity);
    manager.flush();
    return entity;
  }

  /**
   * An entity that is only to be read, so that later statements need not look for changes in it.
   */
  public <T> Optional<T> find(Class<T> type, Object id) {
    return Optional.ofNullable(manager.find(type, id));
  }

  /** Reads an entity afresh, and keeps other writers from it until the transaction ends. */
  public <T> Optional<T> lock(Class<T> type, Object id) {
    entities().flush();
    return Optional.ofNullable(manager.find(type, id, LockModeType.PESSIMISTIC_WRITE));
  }

  /** The entities whose rows a query selects whole. Plain SQL can name the index for Derby. */
  public <T> List<T> select(Class<T> type, String sql, @Nullable Object... parameters) {
    flush();
    Query query = manager.createNativeQuery(sql, type);
    for (int i = 0; i < parameters.length; i++) {
      query.setParameter(i + 1, stored(parameters[i]));
    }
    List<?> rows = query.getResultList();
    return rows.stream().map(type::cast).toList();
  }

  /** Runs an INSERT, UPDATE or DELETE, and returns how many rows it changed. */
  public int update(String sql, @Nullable Object... parameters) {
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      bind(statement, parameters);
      return statement.executeUpdate();
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
  }

  /** Runs one statement for many rows, and returns the update counts. */
  public <T> int[] batch(String sql, Collection<T> rows, Function<T, @Nullable Object[]> values) {
    if (rows.isEmpty()) {
      return new int[0];
    }
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      for (T row : rows) {
        bind(statement, values.apply(row));
        statement.addBatch();
      }
      return statement.executeBatch();
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
  }

  /** The parameters of one row of a {@link #batch}. */
  public static @Nullable Object[] values(@Nullable Object... values) {
    return values;
  }

  /** Streams a query's rows. */
  public void each(String sql, RowConsumer consumer, @Nullable Object... parameters) {
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      statement.setFetchSize(FETCH_SIZE);
      bind(statement, parameters);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          consumer.accept(rows);
        }
      }
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
  }

  public <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... parameters) {
    List<T> list = new ArrayList<>();
    each(sql, row -> list.add(reader.read(row)), parameters);
    return list;
  }

  /** The row of a query that has at most one. */
  public <T> Optional<T> one(String sql, RowReader<T> reader, @Nullable Object... parameters) {
    return list(sql, reader, parameters).stream().findFirst();
  }

  /** The number that a query selects; 0 for no row or NULL. */
  public long number(String sql, @Nullable Object... parameters) {
    return one(sql, row -> row.getLong(1), parameters).orElse(0L);
  }

  /**
   * Runs an action once this transaction has committed. A crash can lose it, so only hurry with it.
   */
  public void afterCommit(Runnable action) {
    afterCommit.add(action);
  }

  void committed() {
    afterCommit.forEach(Runnable::run);
  }

  private static void bind(PreparedStatement statement, @Nullable Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      Object value = stored(parameters[i]);
      if (value instanceof String text) {
        statement.setString(i + 1, text);
      } else if (value instanceof Long number) {
        statement.setLong(i + 1, number);
      } else if (value instanceof byte[] bytes) {
        statement.setBytes(i + 1, bytes);
      } else {
        statement.setObject(i + 1, value);
      }
    }
  }

  private static @Nullable Object stored(@Nullable Object value) {
    if (value instanceof Instant time) {
      return Micros.of(time);
    }
    return value instanceof Enum<?> constant ? constant.name() : value;
  }
}
