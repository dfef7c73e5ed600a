package org.tallyhouse.inventory.stock.store;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;

/**
 * Where callers queue for a ship node before they take a connection. Only a few of them wait at the
 * node's lock in the database, so a node that is held up does not use up the pool. The lock alone
 * keeps the stock right; these queues only limit what waiting costs.
 */
public final class NodeQueues {
  private static final int AT_THE_LOCK = 4;

  /** Shorter than the wait at the lock, so that a burst of callers does not wait twice. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  /**
   * Each waiter holds a request thread, so a queue of this length that stands still takes no more.
   */
  private static final int LONG_QUEUE = 24;

  private static final Duration STANDSTILL = Duration.ofSeconds(1);

  private static final class NodeQueue {
    final Semaphore places = new Semaphore(AT_THE_LOCK, true);
    volatile long movedAt = System.nanoTime();

    /** Those who wait or have a place. Changed only within the map's compute. */
    int callers;

    boolean awaitPlace(long deadline) {
      if (places.getQueueLength() >= LONG_QUEUE
          && System.nanoTime() - movedAt > STANDSTILL.toNanos()) {
        return false;
      }
      try {
        return places.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        return false;
      }
    }

    void freePlace() {
      movedAt = System.nanoTime();
      places.release();
    }
  }

  private final Map<String, NodeQueue> queues = new ConcurrentHashMap<>();

  /** Does work that locks some nodes when it is its turn, or refuses it as busy. */
  public <T> T inTurn(Collection<String> shipNodes, Supplier<T> work) {
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    List<String> joined = new ArrayList<>();
    List<NodeQueue> placed = new ArrayList<>();
    try {
      // The order of names keeps two callers from waiting for each other.
      for (String name : new TreeSet<>(shipNodes)) {
        NodeQueue queue = join(name);
        joined.add(name);
        if (!queue.awaitPlace(deadline)) {
          throw new Refusal(
              Refusal.Kind.BUSY,
              (name.isEmpty() ? "A ship node" : "The ship node " + name) + " is busy; try again.");
        }
        placed.add(queue);
      }
      return work.get();
    } finally {
      placed.forEach(NodeQueue::freePlace);
      joined.forEach(this::leave);
    }
  }

  /**
   * Runs a transaction that reads stock. It queues only if the database makes readers wait for
   * writers.
   *
   * @param shipNode the node that is read; null for all, which have a queue of their own
   */
  public <T> T read(
      Database database, @Nullable String shipNode, Function<Transaction, T> reading) {
    return database.dialect().readersWait()
        ? inTurn(List.of(requireNonNullElse(shipNode, "")), () -> database.get(reading))
        : database.get(reading);
  }

  private NodeQueue join(String name) {
    return queues.compute(
        name,
        (_, known) -> {
          NodeQueue queue = known == null ? new NodeQueue() : known;
          queue.callers++;
          return queue;
        });
  }

  private void leave(String name) {
    queues.computeIfPresent(name, (_, queue) -> --queue.callers == 0 ? null : queue);
  }
}
