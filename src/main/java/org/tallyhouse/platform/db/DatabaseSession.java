package org.tallyhouse.platform.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Runs transactions, and hands the connection of one on to the next. The pool tests every
 * connection that it gives out, which costs about as much as a short transaction.
 *
 * <p>Any thread may use a session. A transaction that begins while another is open takes a
 * connection of its own from the pool.
 */
public final class DatabaseSession implements Transactions, AutoCloseable {
  private static final Logger LOG = Logger.getLogger(DatabaseSession.class.getName());
  private static final int MAX_ATTEMPTS = 8;

  /**
   * After a lost race to insert a key, the next attempt sees the winner's row. If the insert keeps
   * failing, it is a real duplicate.
   */
  private static final int MAX_ATTEMPTS_FOR_KEY = 3;

  /**
   * A real wait for a lock takes longer than this, so an earlier timeout was an instant refusal.
   */
  private static final Duration REFUSAL_WINDOW = Duration.ofSeconds(10);

  /** A connection from the pool, and the {@link System#nanoTime} up to which it may be reused. */
  private record Pooled(Connection connection, long reusableUntil) {
    boolean isReusable() {
      return reusableUntil - System.nanoTime() > 0;
    }
  }

  private record Committed<T extends @Nullable Object>(Transaction tx, T result) {
    T runHooksAndGetResult() {
      tx.runAfterCommitHooks();
      return result;
    }
  }

  private final Database database;
  private final Duration reuse;
  private final AtomicReference<@Nullable Pooled> idle = new AtomicReference<>();
  private volatile boolean closed;

  DatabaseSession(Database database, Duration reuse) {
    this.database = database;
    this.reuse = reuse;
  }

  @Override
  public <T extends @Nullable Object> T get(Function<Transaction, T> work) {
    return commitWithRetries(work).runHooksAndGetResult();
  }

  /** As {@link #get} with no retries, for work such as a scan that hands its rows on. */
  public <T extends @Nullable Object> T once(Function<Transaction, T> work) {
    return commit(work).runHooksAndGetResult();
  }

  private <T extends @Nullable Object> Committed<T> commitWithRetries(
      Function<Transaction, T> work) {
    long start = System.nanoTime();
    for (int attempt = 1; ; attempt++) {
      try {
        return commit(work);
      } catch (DatabaseFailure e) {
        // Derby does not wait for the lock that it needs to reserve new identity values. It fails
        // at once if another thread is compiling a statement just then.
        boolean refused = e.isLockTimeout() && System.nanoTime() - start < REFUSAL_WINDOW.toNanos();
        boolean lostRace = e.isDuplicateKey() && attempt < MAX_ATTEMPTS_FOR_KEY;
        if (attempt == MAX_ATTEMPTS || !(refused || lostRace || e.isDeadlock())) {
          throw e;
        }
        if (refused) {
          LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10L << attempt));
        }
      }
    }
  }

  private <T extends @Nullable Object> Committed<T> commit(Function<Transaction, T> work) {
    Pooled pooled = take();
    Transaction tx = new Transaction(database, pooled.connection());
    T result;
    try {
      tx.begin();
      result = work.apply(tx);
      tx.commit();
    } catch (Throwable failure) {
      try {
        tx.discardEntities();
      } catch (RuntimeException alsoFailed) {
        failure.addSuppressed(alsoFailed);
      } finally {
        // The connection itself may be at fault, so it goes back to the pool to be tested.
        giveBack(pooled);
      }
      if (failure instanceof RuntimeException e) {
        throw database.isOpen() ? DatabaseFailure.within(e) : DatabaseFailure.stopped(e);
      }
      throw failure;
    }
    keep(pooled);
    return new Committed<>(tx, result);
  }

  private Pooled take() {
    if (!database.isOpen()) {
      throw DatabaseFailure.stopped(null);
    }
    Pooled kept = idle.getAndSet(null);
    if (kept != null && kept.isReusable()) {
      return kept;
    }
    giveBack(kept);
    try {
      return new Pooled(database.dataSource().getConnection(), System.nanoTime() + reuse.toNanos());
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
  }

  private void keep(Pooled pooled) {
    if (!pooled.isReusable() || !idle.compareAndSet(null, pooled)) {
      giveBack(pooled);
    } else if (closed) {
      giveBack(idle.getAndSet(null));
    }
  }

  /** Rolls back what is not committed, and returns the connection as the pool gave it out. */
  private static void giveBack(@Nullable Pooled pooled) {
    if (pooled == null) {
      return;
    }
    try (Connection connection = pooled.connection()) {
      connection.rollback();
      connection.setAutoCommit(true);
    } catch (SQLException | RuntimeException e) {
      // A lost connection has rolled back by itself, and the pool drops it.
      LOG.log(Level.FINE, "A connection could not be given back cleanly", e);
    }
  }

  @Override
  public void close() {
    closed = true;
    giveBack(idle.getAndSet(null));
  }
}
