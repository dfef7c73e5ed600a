package org.tallyhouse.platform.db;

import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.persistence.Query;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.memory.Reservation;

/**
 * One transaction on one connection, for SQL and entities alike. It makes an EntityManager only
 * when an entity is first asked for, so work that is all SQL pays nothing for JPA.
 *
 * <p>A parameter may be anything that JDBC binds, an {@link Instant} (stored as {@link Micros}), an
 * enum (stored by its name) or null.
 */
public final class Transaction {
  private static final Logger LOG = Logger.getLogger(Transaction.class.getName());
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

  /** Thrown at the thread of a transaction that another thread has aborted. */
  public static final class Aborted extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Aborted() {
      super("The transaction was aborted");
    }
  }

  private enum State {
    OPEN,
    ENDING,
    ABORTED
  }

  private final Database database;
  private final Connections.Loan loan;
  private final Connection connection;
  private final AtomicReference<State> state = new AtomicReference<>(State.OPEN);
  private final List<Runnable> afterCommit = new ArrayList<>();
  private EntityContext entities;
  private @Nullable Reservation memory;

  /** The {@link System#nanoTime} of the first {@link #takeHotLock}. */
  private volatile @Nullable Long hotLockSince;

  Transaction(Database database, Connections.Loan loan) {
    this.database = database;
    this.loan = loan;
    this.connection = loan.connection();
    this.entities = new EntityContext(database, connection);
  }

  public Dialect dialect() {
    return database.dialect();
  }

  /** The EntityManager, for a caller that is going to change entities. */
  public EntityManager entities() {
    return entities.forWriting();
  }

  /**
   * Runs work whose entities are forgotten when it ends. A loop over many entities needs this,
   * because each statement first compares all entities that are remembered. The work must not
   * change an entity that was read before it.
   */
  public <T> T getWithOwnEntities(Supplier<T> work) {
    EntityContext outer = entities;
    outer.flush();
    entities = new EntityContext(database, connection);
    try {
      T result = work.get();
      entities.finish();
      return result;
    } finally {
      entities.discard();
      entities = outer;
    }
  }

  /** As {@link #getWithOwnEntities}, for work with no result. */
  public void withOwnEntities(Runnable work) {
    getWithOwnEntities(() -> {
      work.run();
      return true;
    });
  }

  /** The connection, after all changes to entities have been written to it. */
  public Connection connection() {
    entities.flush();
    return connection;
  }

  /** Stores a new entity, which has its generated id afterwards. */
  public <T> T persist(T entity) {
    entities().persist(entity);
    entities.flush();
    return entity;
  }

  /** Reads an entity that the caller will not change. To change one, {@link #lock} it. */
  public <T> Optional<T> find(Class<T> type, Object id) {
    return Optional.ofNullable(entities.forReading().find(type, id));
  }

  /** Reads an entity afresh, and keeps other writers from it until the transaction ends. */
  public <T> Optional<T> lock(Class<T> type, Object id) {
    entities().flush();
    return Optional.ofNullable(
        entities.forReading().find(type, id, LockModeType.PESSIMISTIC_WRITE));
  }

  /**
   * Reads entities with a query that begins at its FROM. Unlike JPQL, SQL can name an index for
   * Derby.
   */
  public <T> List<T> select(Class<T> type, String from, @Nullable Object... parameters) {
    entities.flush();
    String sql = "SELECT " + EntityColumns.of(type) + " " + from;
    Query query = entities.forReading().createNativeQuery(sql, type);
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

  /**
   * As {@link #update}, for a statement that takes a lock which many callers need, such as a ship
   * node's. It waits no longer than the lock timeout in all. PostgreSQL's own limit begins anew
   * with each waiter that it gets past.
   */
  public void takeHotLock(String sql, Object... parameters) {
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      bind(statement, parameters);
      dialect().limitLockWait(statement);
      statement.executeUpdate();
    } catch (SQLException e) {
      throw DatabaseFailure.ofLockWait(e);
    }
    if (hotLockSince == null) {
      hotLockSince = System.nanoTime();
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
        ResultSet row = dialect().keepsLargeValues() ? LargeValues.watched(rows, this) : rows;
        while (rows.next()) {
          consumer.accept(row);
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
   * Runs SQL whose changes are undone if it throws, so that the transaction can go on. It must not
   * change entities.
   */
  public void allOrNothing(Runnable work) {
    try {
      Savepoint before = connection().setSavepoint();
      try {
        work.run();
      } catch (RuntimeException failure) {
        rollBackTo(before, failure);
        throw failure;
      }
      connection.releaseSavepoint(before);
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
  }

  /** After a deadlock or a lost connection the savepoint is gone, and that cause must be told. */
  private void rollBackTo(Savepoint savepoint, RuntimeException cause) throws SQLException {
    try {
      connection.rollback(savepoint);
    } catch (SQLException e) {
      if (!(cause instanceof DatabaseFailure failure && failure.isOutage())) {
        throw e;
      }
    }
  }

  /**
   * Runs an action after this transaction has committed. This is best effort: a crash loses the
   * action, and its failure is only logged. Use it for work that a sweep would do anyway, or that
   * may be left undone.
   */
  public void afterCommit(Runnable action) {
    afterCommit.add(action);
  }

  /** Notes the size of a value that the database has had to hold. See {@link LargeValues}. */
  public void noteValueSize(long bytes) {
    if (bytes > LargeValues.MAX_KEPT_BYTES && dialect().keepsLargeValues()) {
      loan.discardAfterUse();
    }
  }

  /** The memory that is held until this transaction ends, which is made on first use. */
  public Reservation memory(Supplier<Reservation> first) {
    if (memory == null) {
      memory = first.get();
    }
    return memory;
  }

  void giveBackMemory() {
    if (memory != null) {
      memory.close();
    }
  }

  /** How long this transaction has held a hot lock, if it has one. Any thread may ask. */
  public Optional<Duration> hotLockAge() {
    return Optional.ofNullable(hotLockSince)
        .map(since -> Duration.ofNanos(System.nanoTime() - since));
  }

  /** Sets how long the rest of this transaction waits for any one answer of a database server. */
  public void limitSilence(Duration limit) {
    try {
      dialect().limitSilence(connection, limit);
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
  }

  /**
   * Ends this transaction from another thread, without interrupting its own. It can then no longer
   * commit, and its own thread gets {@link Aborted} if it ever returns.
   *
   * @param threads where the rollback runs, which frees the locks and the connection
   * @return false if it is too late, because the commit or rollback has begun
   */
  public boolean abort(Executor threads) {
    if (!state.compareAndSet(State.OPEN, State.ABORTED)) {
      return false;
    }
    threads.execute(loan::abort);
    return true;
  }

  /** Rules out an abort from now on. Returns false if there has been one. */
  boolean beginToEnd() {
    return state.compareAndExchange(State.OPEN, State.ENDING) != State.ABORTED;
  }

  void begin() {
    try {
      dialect().prepare(connection);
      connection.setAutoCommit(false);
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
  }

  void commit() {
    if (!beginToEnd()) {
      throw new Aborted();
    }
    entities.finish();
    try {
      connection.commit();
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
  }

  /** Ends the EntityManager of a transaction that has failed. */
  void discardEntities() {
    entities.discard();
  }

  /** A caller who saw a hook's failure would take the work for undone, and might do it again. */
  void runAfterCommitHooks() {
    for (Runnable hook : afterCommit) {
      try {
        hook.run();
      } catch (RuntimeException e) {
        Level level = e instanceof Workers.Stopped ? Level.FINE : Level.WARNING;
        LOG.log(level, "An action after a commit failed: " + e, e);
      }
    }
  }

  private void bind(PreparedStatement statement, @Nullable Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      Object value = stored(parameters[i]);
      switch (value) {
        case String text -> statement.setString(i + 1, text);
        case Long number -> statement.setLong(i + 1, number);
        case byte[] bytes -> {
          statement.setBytes(i + 1, bytes);
          noteValueSize(bytes.length);
        }
        case null, default -> statement.setObject(i + 1, value);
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
