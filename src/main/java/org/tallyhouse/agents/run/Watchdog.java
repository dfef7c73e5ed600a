package org.tallyhouse.agents.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.tallyhouse.agents.Overdue;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.platform.concurrent.Futures;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Transactions;

/**
 * Runs an agent's code on other threads, while the run's own thread keeps the time. So a run can go
 * on, or end, although one of its jobs never returns.
 */
final class Watchdog {
  private static final Duration POLL = Duration.ofMillis(250);

  /**
   * The next job may take the same ship node and hang too. So after a job has lost a node, those
   * who waited get this long to catch up.
   */
  private static final Duration CATCH_UP = Duration.ofSeconds(3);

  /** Work that a new thread can take over. */
  interface Work {
    void run(Transactions transactions);

    /** Called on the new thread before {@link #run}, after the last transaction was aborted. */
    default void recover(Transactions transactions, Overdue reason) {
      throw reason;
    }
  }

  private record Watched(Work work, JobThread thread) {}

  private final Run run;
  private final Duration timeLimit;
  private final Duration lockLimit;

  Watchdog(Run run) {
    this.run = run;
    this.timeLimit = run.criteria().duration(Criterion.JOB_TIME_LIMIT);
    this.lockLimit = run.criteria().duration(Criterion.NODE_LOCK_LIMIT);
  }

  /** Makes one call. Returns nothing if the run had to end first, and throws if it is overdue. */
  <T> Optional<T> call(Function<Transactions, T> call) {
    AtomicReference<T> result = new AtomicReference<>();
    runAll(1, () -> transactions -> result.set(call.apply(transactions)));
    return Optional.ofNullable(result.get());
  }

  /** Runs work on as many of the wanted threads as the run's share allows, and waits for them. */
  void runAll(int wantedThreads, Supplier<Work> works) {
    AgentShares shares = run.tools().shares();
    shares.requireFewStuck(run.criteria().id());
    int more = shares.takeMore(wantedThreads - 1);
    try {
      List<Watched> watched = new ArrayList<>();
      for (int i = 0; i <= more; i++) {
        Work work = works.get();
        watched.add(start(work, work::run));
      }
      while (!endsSoon(watched)) {
        watched = watched.stream().flatMap(one -> check(one).stream()).toList();
      }
      Futures.join(allEnded(watched));
    } finally {
      shares.giveBack(more);
    }
  }

  private Watched start(Work work, Consumer<Transactions> body) {
    JobThread thread = new JobThread(run);
    thread.start(body);
    return new Watched(work, thread);
  }

  private static boolean endsSoon(List<Watched> watched) {
    return allEnded(watched)
        .handle((_, _) -> true)
        .completeOnTimeout(false, POLL.toNanos(), TimeUnit.NANOSECONDS)
        .join();
  }

  private static CompletableFuture<Void> allEnded(List<Watched> watched) {
    return CompletableFuture.allOf(
        watched.stream().map(one -> one.thread().ended()).toArray(CompletableFuture<?>[]::new));
  }

  /** Returns what to watch from now on: the same thread, one that replaces it, or none. */
  private Optional<Watched> check(Watched watched) {
    JobThread thread = watched.thread();
    JobThread.Open open = thread.open().orElse(null);
    if (run.mustEndNow()) {
      return thread.giveUp(open) ? Optional.empty() : Optional.of(watched);
    }
    Overdue reason = open == null ? null : overdue(open).orElse(null);
    if (reason == null) {
      return Optional.of(watched);
    }
    // The log is to show where the job hangs, not where that was noticed.
    reason.setStackTrace(thread.stackTrace());
    if (!thread.giveUp(open)) {
      return Optional.of(watched);
    }
    Work work = watched.work();
    boolean hadNode = open != null && open.tx().hotLockAge().isPresent();
    return Optional.of(
        start(
            work,
            transactions -> {
              work.recover(transactions, reason);
              if (hadNode) {
                LockSupport.parkNanos(CATCH_UP.toNanos());
              }
              run.tools().shares().requireFewStuck(run.criteria().id());
              work.run(transactions);
            }));
  }

  private Optional<Overdue> overdue(JobThread.Open open) {
    if (open.age().compareTo(timeLimit) > 0) {
      return Optional.of(
          new Overdue(
              "It took longer than its JobTimeLimit of " + timeLimit + ", and was rolled back."));
    }
    if (open.tx().hotLockAge().filter(age -> age.compareTo(lockLimit) > 0).isPresent()
        && holdsOthersUp()) {
      return Optional.of(
          new Overdue(
              "It kept a ship node locked for longer than its ShipNodeLockLimit of "
                  + lockLimit
                  + " while others waited, and was rolled back."));
    }
    return Optional.empty();
  }

  private boolean holdsOthersUp() {
    try {
      return run.lease().holdsOthersUp();
    } catch (DatabaseFailure _) {
      // When in doubt, the tills come first.
      return true;
    }
  }
}
