package org.tallyhouse.inventory.changes;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.HttpClosing;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.Stopping;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;

/**
 * Tells waiting readers that one of their ship nodes has changed. It asks the database, once for
 * all of them and only while there are any, so it sees the changes of every server.
 */
@Service
public class FeedWatch {
  private static final Duration POLL = Duration.ofMillis(40);
  private static final int MAX_WAITING = 2000;
  private static final int MAX_WAITING_OF_USER = 1000;

  private static final class Waiter {
    final String user;
    final Set<String> shipNodes;
    final CompletableFuture<Boolean> woken = new CompletableFuture<>();

    /** Once the waiter is listed, only the watching thread uses this. */
    HighWaterMarks seen;

    Waiter(String user, Set<String> shipNodes, HighWaterMarks seen) {
      this.user = user;
      this.shipNodes = shipNodes;
      this.seen = seen;
    }
  }

  private final Database database;
  private final Workers workers;
  private final ChangeFeed feed;
  private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();

  @Inject
  public FeedWatch(Database database, Workers workers, ChangeFeed feed) {
    this.database = database;
    this.workers = workers;
    this.feed = feed;
  }

  public void start(@Observes Starting event) {
    workers.every("feed-watch", POLL, this::look);
  }

  public void stop(@Observes Stopping event) {
    endAllWaits();
  }

  public void close(@Observes HttpClosing event) {
    endAllWaits();
  }

  private void endAllWaits() {
    waiters.forEach(waiter -> waiter.woken.complete(false));
  }

  /** Completes with true once one of some nodes has passed its mark, or with false in the end. */
  synchronized CompletableFuture<Boolean> await(
      Caller reader, Set<String> shipNodes, HighWaterMarks seen, Duration longest) {
    if (waiters.size() >= MAX_WAITING
        || waiters.stream().filter(other -> other.user.equals(reader.name())).count()
            >= MAX_WAITING_OF_USER) {
      throw new Refusal(
          Refusal.Kind.TOO_MANY, "Too many calls are waiting for changes already; try again.");
    }
    Waiter waiter = new Waiter(reader.name(), shipNodes, seen);
    waiters.add(waiter);
    return waiter
        .woken
        .completeOnTimeout(false, longest.toNanos(), TimeUnit.NANOSECONDS)
        .whenComplete((_, _) -> waiters.remove(waiter));
  }

  private void look() {
    // The list is taken first, so that no waiter has seen later marks than those read below.
    List<Waiter> waiting = List.copyOf(waiters);
    if (!waiting.isEmpty()) {
      database.run(tx -> wake(tx, waiting));
    }
  }

  private void wake(Transaction tx, List<Waiter> waiting) {
    HighWaterMarks committed = feed.committed(tx);
    // Most waiters have the very marks of the last look, so the nodes are compared once for all.
    IdentityHashMap<HighWaterMarks, List<Integer>> changedSince = new IdentityHashMap<>();
    for (Waiter waiter : waiting) {
      List<Integer> changed = changedSince.computeIfAbsent(waiter.seen, committed::aheadOf);
      if (changed.stream().anyMatch(feed.among(tx, waiter.shipNodes))) {
        waiter.woken.complete(true);
      }
      waiter.seen = committed;
    }
  }
}
