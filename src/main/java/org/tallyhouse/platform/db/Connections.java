package org.tallyhouse.platform.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;

/**
 * Lends out the pool's connections. It keeps a few back for leases and health checks, and knows
 * which are in use, so that they can be aborted when the database falls silent.
 */
final class Connections {
  private static final Logger LOG = Logger.getLogger(Connections.class.getName());

  /** The pool in database.xml has five more, which only {@link Priority#RESERVED} can reach. */
  static final int ORDINARY = 35;

  private static final Duration WAIT = Duration.ofSeconds(15);

  /** Which connections some work may use. */
  enum Priority {
    ORDINARY,
    /** Any, also those that are kept back. */
    RESERVED,
    /** As RESERVED, and even while the database counts as silent. */
    HEARTBEAT
  }

  private final DataSource pool;
  private final Dialect dialect;
  private final Semaphore ordinary = new Semaphore(ORDINARY, true);
  private final Set<Loan> loans = ConcurrentHashMap.newKeySet();
  private volatile boolean silent;

  Connections(DataSource pool, Dialect dialect) {
    this.pool = pool;
    this.dialect = dialect;
  }

  Loan take(Priority priority) {
    try {
      if (priority == Priority.ORDINARY) {
        awaitOrdinary();
      }
      try {
        if (silent && priority != Priority.HEARTBEAT) {
          throw DatabaseFailure.silent(null);
        }
        Loan loan = new Loan(pool.getConnection(), priority);
        loans.add(loan);
        return loan;
      } catch (SQLException | RuntimeException | Error e) {
        release(priority);
        throw e;
      }
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
  }

  private void awaitOrdinary() throws SQLException {
    try {
      if (!ordinary.tryAcquire(WAIT.toNanos(), TimeUnit.NANOSECONDS)) {
        throw new SQLTransientConnectionException("All database connections are in use");
      }
    } catch (InterruptedException e) {
      // Derby interrupts its users when it shuts down. Keeping the flag would fail every later
      // wait.
      throw new SQLTransientConnectionException("The wait for a connection was interrupted", e);
    }
  }

  private void release(Priority priority) {
    if (priority == Priority.ORDINARY) {
      ordinary.release();
    }
  }

  /** Wakes all who wait for the database, and refuses further work until {@link #resume}. */
  void suspend(Executor threads) {
    silent = true;
    for (Loan loan : loans) {
      if (!loan.cut && loan.priority != Priority.HEARTBEAT) {
        loan.cut = true;
        threads.execute(loan::cut);
      }
    }
  }

  void resume() {
    silent = false;
  }

  /** A connection that is in use. Of the ways to end the loan, only the first has an effect. */
  final class Loan {
    private final Connection connection;
    private final Priority priority;
    private final long takenAt = System.nanoTime();
    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile boolean cut;
    private volatile boolean discarded;

    private Loan(Connection connection, Priority priority) {
      this.connection = connection;
      this.priority = priority;
    }

    Connection connection() {
      return connection;
    }

    boolean isUsableFor(Duration sinceTaken) {
      return !cut && !discarded && System.nanoTime() - takenAt < sinceTaken.toNanos();
    }

    /** Whether the connection was closed under its user, because the database was silent. */
    boolean wasCut() {
      return cut;
    }

    /** Has the pool close the connection when it is given back. */
    void discardAfterUse() {
      discarded = true;
    }

    /** Rolls back what is not committed, and returns the connection as the pool gave it out. */
    void giveBack() {
      end(() -> {
        connection.rollback();
        connection.setAutoCommit(true);
        if (discarded) {
          connection.abort(Runnable::run);
        }
      });
    }

    /**
     * Rolls back and closes the connection while another thread has it. Derby first lets a running
     * statement end, so this may take long.
     */
    void abort() {
      end(() -> {
        try {
          dialect.cancelStatement(connection);
        } finally {
          connection.abort(Runnable::run);
        }
      });
    }

    /** Closes the socket, which ends a read or write that is blocked, even that of a rollback. */
    private void cut() {
      try {
        connection.abort(Runnable::run);
      } catch (SQLException | RuntimeException e) {
        LOG.log(Level.FINE, "The connection has been closed meanwhile", e);
      }
    }

    private void end(Ending ending) {
      if (!ended.compareAndSet(false, true)) {
        return;
      }
      try (connection) {
        ending.run();
      } catch (SQLException | RuntimeException e) {
        // A lost connection has rolled back by itself, and the pool drops it.
        LOG.log(Level.FINE, "A connection could not be given back cleanly", e);
      } finally {
        loans.remove(this);
        release(priority);
      }
    }
  }

  private interface Ending {
    void run() throws SQLException;
  }
}
