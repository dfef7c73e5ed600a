package org.tallyhouse.platform.db;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Proxies;

/**
 * The application's database. Each transaction takes a connection from the pool and gives it back,
 * unless it runs in a {@link DatabaseSession}.
 */
public final class Database implements Transactions, AutoCloseable {
  private static final String DATA_SOURCE = "jakarta.persistence.nonJtaDataSource";

  /**
   * A session keeps a connection only this long, so that other threads get their share of a pool
   * that is exhausted, and so that the pool tests the connection again after a pause.
   */
  private static final Duration SESSION_REUSE = Duration.ofMillis(100);

  private final DataSource dataSource;
  private final Dialect dialect;
  private final EntityManagerFactory entities;
  private final Connections connections;
  private final DatabaseSession withoutReuse =
      new DatabaseSession(this, Duration.ZERO, Connections.Priority.ORDINARY);
  private final DatabaseSession reserved =
      new DatabaseSession(this, Duration.ZERO, Connections.Priority.RESERVED);

  public Database(DataSource dataSource) {
    this.dataSource = dataSource;
    try (Connection connection = dataSource.getConnection()) {
      this.dialect = Dialect.of(connection);
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
    this.connections = new Connections(dataSource, dialect);
    this.entities =
        Persistence.createEntityManagerFactory(
            "tallyhouse",
            Map.of(
                DATA_SOURCE,
                dataSource,
                "eclipselink.target-database",
                dialect == Dialect.DERBY ? "Derby" : "PostgreSQL",
                // EclipseLink would otherwise share one session among all databases of a process.
                "eclipselink.session-name",
                "tallyhouse-" + UUID.randomUUID(),
                // Logging in takes a connection, so it must not wait for the first transaction.
                "eclipselink.deploy-on-startup",
                "true"));
  }

  public Dialect dialect() {
    return dialect;
  }

  @Override
  public <T extends @Nullable Object> T get(Function<Transaction, T> work) {
    return withoutReuse.get(work);
  }

  /** As {@link DatabaseSession#once}. */
  public <T extends @Nullable Object> T once(Function<Transaction, T> work) {
    return withoutReuse.once(work);
  }

  /** Opens a session for many short transactions in a row. The caller must close it. */
  public DatabaseSession openSession() {
    return new DatabaseSession(this, SESSION_REUSE, Connections.Priority.ORDINARY);
  }

  /**
   * Throws a {@link DatabaseFailure} unless the database answers and takes changes. The statement
   * changes no row, but a PostgreSQL standby refuses it.
   */
  public void requireWritable() {
    reserved.run(tx -> tx.update("UPDATE schema_floor SET migration = 0 WHERE migration < 0"));
  }

  /** As {@link #requireWritable}, for a caller that does not need the reason. */
  public boolean isWritable() {
    try {
      requireWritable();
      return true;
    } catch (DatabaseFailure _) {
      return false;
    }
  }

  /** The pool for migrations, whose statements may take as long as they need. */
  DataSource forMigrations() {
    return Proxies.of(
        DataSource.class,
        (_, method, arguments) -> {
          Object result = Proxies.pass(dataSource, method, arguments);
          if (result instanceof Connection connection) {
            try {
              dialect.prepareForMigration(connection);
            } catch (SQLException e) {
              connection.close();
              throw e;
            }
          }
          return result;
        });
  }

  Connections connections() {
    return connections;
  }

  /** For the few short transactions that must get a connection however busy the server is. */
  DatabaseSession reserved() {
    return reserved;
  }

  DatabaseSession withoutReuse() {
    return withoutReuse;
  }

  /** An EntityManager whose every read and write goes through a transaction's connection. */
  EntityManager entityManagerOn(Connection connection) {
    EntityManager manager =
        entities.createEntityManager(Map.of(DATA_SOURCE, new BorrowedConnection(connection)));
    manager.getTransaction().begin();
    // Until it is made to take its own connection, EclipseLink reads through the factory's pool.
    manager.unwrap(Connection.class);
    return manager;
  }

  boolean isOpen() {
    return entities.isOpen();
  }

  @Override
  public void close() {
    entities.close();
  }
}
