package org.tallyhouse.platform.db;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs transactions, and hands the connection of one on to the next. The pool tests every
 * connection that it gives out, which costs about as much as a short transaction.
 *
 * <p>Any thread may use a session. A transaction that begins while another is open takes a
 * connection of its own from the pool.
 */
public final class DatabaseSession implements Transactions, AutoCloseable {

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

  private record Committed<T extends @Nullable Object>(Transaction tx, T result) {
    T runHooksAndGetResult() {
      tx.runAfterCommitHooks();
      return result;
    }
  }

  private final Database database;
  private final Duration reuse;
  private final Connections.Priority priority;
  private final AtomicReference<Connections.@Nullable Loan> idle = new AtomicReference<>();
  private volatile boolean closed;

  DatabaseSession(Database database, Duration reuse, Connections.Priority priority) {
    this.database = database;
    this.priority = priority;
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
        boolean refused =
            database.dialect().isEmbedded()
                && e.isLockTimeout()
                && System.nanoTime() - start < REFUSAL_WINDOW.toNanos();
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
    Connections.Loan loan = take();
    Transaction tx = new Transaction(database, loan);
    T result;
    try {
      tx.begin();
      result = work.apply(tx);
      tx.commit();
    } catch (Throwable failure) {
      if (!tx.beginToEnd()) {
        // Whoever aborted the transaction disposes of its connection.
        throw new Transaction.Aborted();
      }
      try {
        tx.discardEntities();
      } catch (RuntimeException alsoFailed) {
        failure.addSuppressed(alsoFailed);
      } finally {
        // The connection itself may be at fault, so it goes back to the pool to be tested.
        loan.giveBack();
      }
      if (failure instanceof RuntimeException e) {
        if (loan.wasCut()) {
          throw DatabaseFailure.silent(e);
        }
        throw database.isOpen() ? DatabaseFailure.within(e) : DatabaseFailure.stopped(e);
      }
      throw failure;
    } finally {
      tx.giveBackMemory();
    }
    keep(loan);
    return new Committed<>(tx, result);
  }

  private Connections.Loan take() {
    if (!database.isOpen()) {
      throw DatabaseFailure.stopped(null);
    }
    Connections.Loan kept = idle.getAndSet(null);
    if (kept != null && kept.isUsableFor(reuse)) {
      return kept;
    }
    giveBack(kept);
    return database.connections().take(priority);
  }

  private void keep(Connections.Loan loan) {
    if (!loan.isUsableFor(reuse) || !idle.compareAndSet(null, loan)) {
      loan.giveBack();
    } else if (closed) {
      giveBack(idle.getAndSet(null));
    }
  }

  private static void giveBack(Connections.@Nullable Loan loan) {
    if (loan != null) {
      loan.giveBack();
    }
  }

  @Override
  public void close() {
    closed = true;
    giveBack(idle.getAndSet(null));
  }
}
