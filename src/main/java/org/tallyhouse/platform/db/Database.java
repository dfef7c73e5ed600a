package org.tallyhouse.platform.db;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Runs work in local transactions. Never start one inside another: on Derby it waits for itself.
 */
public final class Database implements AutoCloseable {
  private static final int ATTEMPTS = 8;
  private static final Duration AT_ONCE = Duration.ofSeconds(10);

  private final DataSource dataSource;
  private final Dialect dialect;
  private final EntityManagerFactory entities;

  public Database(DataSource dataSource) {
    this.dataSource = dataSource;
    try (Connection connection = dataSource.getConnection()) {
      this.dialect = Dialect.of(connection);
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
    this.entities =
        Persistence.createEntityManagerFactory(
            "tallyhouse",
            Map.of(
                "jakarta.persistence.nonJtaDataSource",
                KeptConnection.around(dataSource),
                "eclipselink.target-database",
                dialect == Dialect.DERBY ? "Derby" : "PostgreSQL",
                // EclipseLink would otherwise share one session among all databases of a process.
                "eclipselink.session-name",
                "tallyhouse-" + UUID.randomUUID()));
  }

  public Dialect dialect() {
    return dialect;
  }

  DataSource dataSource() {
    return dataSource;
  }

  /**
   * Runs work in a transaction and returns its result. Work that loses a deadlock, or a race to
   * insert a key, is run again, so it must have no effect outside the transaction.
   */
  public <T extends @Nullable Object> T get(Function<Transaction, T> work) {
    long start = System.nanoTime();
    for (int attempt = 1; ; attempt++) {
      try {
        return once(work);
      } catch (DatabaseFailure e) {
        // Derby refuses a lock at once when it reserves new ids while a statement is being
        // compiled.
        boolean refusedAtOnce = e.isLockTimeout() && System.nanoTime() - start < AT_ONCE.toNanos();
        if (attempt == ATTEMPTS
            || !(refusedAtOnce || e.isDeadlock() || (e.isDuplicateKey() && attempt < 3))) {
          throw e;
        }
        if (refusedAtOnce) {
          LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10L << attempt));
        }
      }
    }
  }

  /** As {@link #get}, for work with no result. */
  public void run(Consumer<Transaction> work) {
    get(
        tx -> {
          work.accept(tx);
          return true;
        });
  }

  /**
   * Runs work that makes many short transactions, one after another, and keeps their connection.
   */
  public void inSuccession(Runnable work) {
    KeptConnection kept = new KeptConnection(dataSource);
    try (kept) {
      work.run();
    }
  }

  /** Throws a {@link DatabaseFailure} unless the database answers and takes changes. */
  public void requireWritable() {
    run(tx -> tx.update("UPDATE schema_floor SET migration = 0 WHERE migration < 0"));
  }

  /** Runs work that cannot be repeated, such as a scan that hands on its rows. */
  public <T extends @Nullable Object> T once(Function<Transaction, T> work) {
    EntityManager manager = null;
    Transaction tx;
    T result;
    boolean committed = false;
    try {
      manager = entities.createEntityManager();
      manager.getTransaction().begin();
      tx = new Transaction(manager, dialect);
      dialect.requireCurrent(tx);
      result = work.apply(tx);
      manager.getTransaction().commit();
      committed = true;
    } catch (RuntimeException e) {
      throw entities.isOpen()
          ? DatabaseFailure.within(e)
          : new DatabaseFailure(new SQLException("The application has stopped", e));
    } finally {
      if (manager != null) {
        release(manager);
      }
      if (!committed) {
        KeptConnection.giveUp();
      }
    }
    tx.committed();
    return result;
  }

  private static void release(EntityManager manager) {
    try (manager) {
      if (manager.getTransaction().isActive()) {
        manager.getTransaction().rollback();
      }
    } catch (RuntimeException e) {
      // A lost connection has rolled back by itself, and the first failure says more.
      Logger.getLogger(Database.class.getName()).log(Level.FINE, "Rollback failed", e);
    }
  }

  @Override
  public void close() {
    entities.close();
  }
}
