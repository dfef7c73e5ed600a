package org.tallyhouse.agents.run;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.db.DatabaseSession;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Transactions;

/**
 * A thread that calls an agent's code, with its transactions under the run's lease. It can be given
 * up but never interrupted: it is then left to itself, and can commit nothing more.
 */
final class JobThread implements Transactions {
  /** A transaction, and the {@link System#nanoTime} at which it began. */
  record Open(Transaction tx, long since) {
    Duration age() {
      return Duration.ofNanos(System.nanoTime() - since);
    }
  }

  private final Run run;
  private final Executor threads;
  private final DatabaseSession session;
  private final Transactions fenced;
  private final Duration timeLimit;
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private volatile @Nullable Open open;
  private volatile @Nullable Thread thread;

  /** Guarded by this. */
  private boolean givenUp;

  JobThread(Run run) {
    this.run = run;
    this.threads = run.tools().threads();
    // Each job is a short transaction, so the thread keeps its connection from one to the next.
    this.session = run.tools().database().openSession();
    this.fenced = run.lease().in(session);
    this.timeLimit = run.criteria().duration(Criterion.JOB_TIME_LIMIT);
  }

  void start(Consumer<Transactions> work) {
    threads.execute(() -> {
      thread = Thread.currentThread();
      Throwable failure = null;
      try (session) {
        work.accept(this);
      } catch (Throwable e) {
        failure = e;
      }
      end(failure);
    });
  }

  private synchronized void end(@Nullable Throwable failure) {
    if (givenUp) {
      run.tools().shares().countStuck(run.criteria().id(), -1);
    } else if (failure == null) {
      ended.complete(true);
    } else {
      ended.completeExceptionally(failure);
    }
  }

  /** Completes when the work has ended, unless the thread was given up before. */
  CompletableFuture<Boolean> ended() {
    return ended;
  }

  @Override
  public <T extends @Nullable Object> T get(Function<Transaction, T> work) {
    try {
      return fenced.get(tx -> {
        enter(tx);
        // An agent's statement may be long, and the watchdog ends it if it is too long.
        tx.limitSilence(timeLimit.plusMinutes(1));
        return work.apply(tx);
      });
    } finally {
      open = null;
    }
  }

  private synchronized void enter(Transaction tx) {
    if (givenUp) {
      throw new Transaction.Aborted();
    }
    open = new Open(tx, System.nanoTime());
  }

  Optional<Open> open() {
    return Optional.ofNullable(open);
  }

  /** Where the thread is now. */
  StackTraceElement[] stackTrace() {
    Thread running = thread;
    return running == null ? new StackTraceElement[0] : running.getStackTrace();
  }

  /**
   * Gives the thread up, and aborts its transaction.
   *
   * @param seen the transaction that the caller saw open, or null if it saw none
   * @return false if the thread has moved on since, or is committing
   */
  synchronized boolean giveUp(@Nullable Open seen) {
    if (ended.isDone()
        || !Objects.equals(seen, open)
        || (seen != null && !seen.tx().abort(threads))) {
      return false;
    }
    givenUp = true;
    run.tools().shares().countStuck(run.criteria().id(), 1);
    threads.execute(session::close);
    return true;
  }
}
