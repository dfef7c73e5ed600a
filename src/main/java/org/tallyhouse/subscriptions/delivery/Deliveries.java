package org.tallyhouse.subscriptions.delivery;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.changes.ChangeFeed;
import org.tallyhouse.inventory.changes.HighWaterMarks;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Futures;
import org.tallyhouse.platform.concurrent.KeyedExecutor;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.subscriptions.send.DeliveryFailure;
import org.tallyhouse.subscriptions.send.OutgoingEvent;
import org.tallyhouse.subscriptions.send.Receivers;
import org.tallyhouse.subscriptions.store.Subscription;
import org.tallyhouse.subscriptions.store.SubscriptionTable;

/**
 * Advances the subscriptions. Each is served under a lease and on a thread of its own, which holds
 * no connection while it waits, so a slow receiver delays nothing else.
 *
 * <p>A position is stored only after its event has been taken. A crash can therefore repeat an
 * event, but never lose one.
 */
@Service
public class Deliveries {
  private static final Logger LOG = Logger.getLogger(Deliveries.class.getName());
  private static final Duration SWEEP = Duration.ofMillis(250);
  private static final Duration FIRST_DELAY = Duration.ofSeconds(1);
  private static final Duration LONGEST_DELAY = Duration.ofMinutes(1);

  /** How many batches are read at once, however many subscriptions a change concerns. */
  private static final int READING_THREADS = 2;

  private final Database database;
  private final Workers workers;
  private final Leases leases;
  private final MemoryBudget budget;
  private final ChangeFeed feed;
  private final Batches batches;
  private final Receivers receivers;
  private final Clock clock;
  private final KeyedExecutor bySubscription;
  private final Executor readingThreads;

  /** A batch, and the share of memory that its event has. */
  private record Prepared(Batch batch, MemoryBudget.Share memory) {}

  private enum Outcome {
    FAILED,
    CAUGHT_UP,
    MORE
  }

  @Inject
  public Deliveries(
      Database database,
      Workers workers,
      Leases leases,
      MemoryBudget budget,
      ChangeFeed feed,
      Batches batches,
      Receivers receivers,
      Clock clock) {
    this.database = database;
    this.workers = workers;
    this.leases = leases;
    this.budget = budget;
    this.feed = feed;
    this.batches = batches;
    this.receivers = receivers;
    this.clock = clock;
    this.bySubscription =
        workers.keyed(
            workers.unboundedPool("delivery"),
            id ->
                "A delivery of the subscription " + id + " was cut short, and will be tried again");
    this.readingThreads = workers.pool("delivery-read", READING_THREADS);
  }

  public void start(@Observes Starting event) {
    workers.every("deliveries", SWEEP, this::sweep);
  }

  private void sweep() {
    for (Subscription due : database.get(this::withWork)) {
      bySubscription.executeIfIdle(Long.toString(due.id()), () -> serve(due.id()));
    }
  }

  private List<Subscription> withWork(Transaction tx) {
    List<Subscription> due = SubscriptionTable.all(tx);
    due.removeIf(one -> !one.isDueAt(clock.instant()));
    if (!due.isEmpty()) {
      HighWaterMarks committed = feed.committed(tx);
      due.removeIf(one ->
          one.resend() == null
              && !feed.isBehind(tx, one.position(), committed, one.terms().shipNodes()));
    }
    return due;
  }

  private void serve(long id) {
    Optional<Leases.Lease> taken = leases.acquire("subscription " + id);
    if (taken.isPresent()) {
      try (Leases.Lease lease = taken.get()) {
        while (deliverSome(id, lease)) {
          workers.checkRunning();
        }
      }
    }
  }

  /**
   * Sends a batch of changes, and then one of a resend, so that neither holds the other up. Returns
   * whether more is waiting. Later changes are left for the next sweep, which gathers them.
   */
  private boolean deliverSome(long id, Leases.Lease lease) {
    Subscription to = due(id);
    Outcome changes = to == null ? Outcome.FAILED : deliver(to, lease, () -> batches.ofChanges(to));
    Subscription after =
        to == null || to.resend() == null || changes == Outcome.FAILED ? null : due(id);
    Subscription.Resend resend = after == null ? null : after.resend();
    if (after == null || resend == null) {
      return changes == Outcome.MORE;
    }
    return deliver(after, lease, () -> batches.ofResend(after, resend)) != Outcome.FAILED;
  }

  private @Nullable Subscription due(long id) {
    return database
        .get(tx -> SubscriptionTable.find(tx, id))
        .filter(stored -> stored.isDueAt(clock.instant()))
        .orElse(null);
  }

  private Outcome deliver(Subscription to, Leases.Lease lease, Supplier<Batch> reading) {
    Prepared prepared =
        Futures.join(CompletableFuture.supplyAsync(() -> prepare(reading), readingThreads));
    Batch batch = prepared.batch();
    DeliveryFailure failure;
    try {
      failure = send(to, batch.event());
    } finally {
      prepared.memory().close();
    }

    try {
      lease.run(tx ->
          SubscriptionTable.lock(tx, to.id())
              .ifPresent(stored -> record(tx, stored, batch, failure)));
    } catch (Leases.Lost e) {
      database.run(tx -> batches.rewind(tx, to));
      throw e;
    }
    return failure != null ? Outcome.FAILED : batch.hasMore() ? Outcome.MORE : Outcome.CAUGHT_UP;
  }

  private Prepared prepare(Supplier<Batch> reading) {
    workers.checkRunning();
    MemoryBudget.Share memory =
        budget.take(
            "subscriptions",
            2 * Paging.heapFor(Paging.MAX_LIMIT),
            MemoryBudget.BACKGROUND_PATIENCE);
    long kept = 0;
    try {
      Batch batch = reading.get();
      // The client that sends the body makes a copy of it.
      kept = batch.event() == null ? 0 : 2L * batch.event().body().length;
      return new Prepared(batch, memory);
    } finally {
      memory.shrinkTo(kept);
    }
  }

  private @Nullable DeliveryFailure send(Subscription to, @Nullable OutgoingEvent event) {
    try {
      if (event != null) {
        receivers.send(to, event);
      }
      return null;
    } catch (DeliveryFailure e) {
      return e;
    }
  }

  private void record(
      Transaction tx, Subscription stored, Batch batch, @Nullable DeliveryFailure failure) {
    Instant now = clock.instant();
    int failures = stored.attempts().failures();
    String name = Text.plain(stored.terms().name(), 100);
    if (failure == null) {
      batch.whenTaken().accept(tx, stored);
      if (batch.event() != null) {
        SubscriptionTable.noteDelivered(tx, stored.id(), now);
        if (failures > 0) {
          LOG.info("The subscription " + name + " is delivered again");
        }
      }
      return;
    }

    batch.whenFailed().accept(tx, stored);
    boolean canShrink = failure.isTooLarge() && batch.size() > 1;
    if (canShrink) {
      SubscriptionTable.setBatchSize(tx, stored.id(), batch.size() / 2);
    }
    SubscriptionTable.noteFailure(
        tx, stored.id(), now, failure.sentence(), canShrink ? now : now.plus(delayAfter(failures)));
    if (failures == 0) {
      LOG.info(
          "The subscription "
              + name
              + " will be tried again. "
              + Text.plain(failure.sentence(), 500));
    }
  }

  /** The wait after a failure that had so many before it. It doubles each time. */
  private static Duration delayAfter(int earlierFailures) {
    Duration delay = FIRST_DELAY.multipliedBy(1L << Math.min(earlierFailures, 20));
    return Collections.min(List.of(delay, LONGEST_DELAY));
  }
}
