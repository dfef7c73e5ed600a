package org.tallyhouse.archive.agent;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.tallyhouse.archive.exits.UserExits;
import org.tallyhouse.archive.followup.FollowUp;
import org.tallyhouse.archive.followup.FollowUps;
import org.tallyhouse.archive.parts.ArchiveAttempt;
import org.tallyhouse.archive.parts.PackedOrder;
import org.tallyhouse.archive.parts.PartPlan;
import org.tallyhouse.archive.parts.RecordBatch;
import org.tallyhouse.archive.service.Archive;
import org.tallyhouse.archive.service.Archives;
import org.tallyhouse.orders.change.LiveOrders;
import org.tallyhouse.orders.document.OrderParts;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Transactions;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.settings.Settings;

/** Archives a group of orders. One local transaction marks them all as archived. */
@Service
public class Archiver {
  /** An order's records, its parts, and their batches before and after compression. */
  private static final int HEAP_PER_BYTE = 10;

  /** A job that gets no memory in this time fails, and is tried again. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final LiveOrders live;
  private final PartPlan plan;
  private final Archives archives;
  private final UserExits exits;
  private final FollowUps followUps;
  private final Duration deletionDelay;
  private final MemoryBudget budget;

  @Inject
  public Archiver(
      Settings settings,
      LiveOrders live,
      PartPlan plan,
      Archives archives,
      UserExits exits,
      FollowUps followUps,
      MemoryBudget budget) {
    this.budget = budget;
    this.live = live;
    this.plan = plan;
    this.archives = archives;
    this.exits = exits;
    this.followUps = followUps;
    this.deletionDelay =
        Duration.ofDays(settings.number("osi.archive.delayDeletion.days", 0, 0, 36_500));
  }

  /**
   * Archives the orders that have not changed since their headers were read, and no others. If the
   * archive is on another server, this sends them there.
   *
   * @return the rest of the work, which the caller must do in a transaction
   */
  public Consumer<Transaction> prepare(
      Transactions transactions, List<OrderHeader> orders, Instant now) {
    Optional<Archive> remote = archives.remote();
    if (remote.isEmpty()) {
      return tx -> {
        MemoryBudget.Share memory = reserveFor(orders);
        try (memory) {
          archiveHere(tx, orders, now);
        }
      };
    }
    Map<OrderHeader, PackedOrder> packedOrders;
    MemoryBudget.Share memory = reserveFor(orders);
    try (memory) {
      packedOrders = transactions.get(tx -> pack(tx, orders));
      packedOrders.values().forEach(packedOrder -> send(remote.get(), packedOrder));
    }
    return tx -> {
      List<OrderHeader> archived = live.markArchived(tx, List.copyOf(packedOrders.keySet()));
      packedOrders.keySet().stream()
          .filter(order -> !archived.contains(order))
          .forEach(order -> discardIfOutdated(tx, order, now));
      finish(tx, archived, packedOrders, now);
    };
  }

  private MemoryBudget.Share reserveFor(List<OrderHeader> orders) {
    return budget.take(
        "order archival",
        HEAP_PER_BYTE * orders.stream().mapToLong(OrderHeader::bytes).sum(),
        PATIENCE);
  }

  /**
   * The local archive shares the transaction, so this marks first and stores only the marked
   * orders.
   */
  private void archiveHere(Transaction tx, List<OrderHeader> orders, Instant now) {
    Map<OrderHeader, PackedOrder> packedOrders = pack(tx, orders);
    List<OrderHeader> archived = live.markArchived(tx, List.copyOf(packedOrders.keySet()));
    archives
        .local()
        .store(
            tx, archived.stream().map(order -> requireNonNull(packedOrders.get(order))).toList());
    finish(tx, archived, packedOrders, now);
  }

  /**
   * Deletes the live rows of archived orders, or schedules that, and schedules the success exits.
   */
  private void finish(
      Transaction tx,
      List<OrderHeader> archived,
      Map<OrderHeader, PackedOrder> packedOrders,
      Instant now) {
    List<FollowUp> later = new ArrayList<>();
    for (OrderHeader order : archived) {
      if (exits.actOnSuccess() && requireNonNull(packedOrders.get(order)).hasExternalData()) {
        later.add(FollowUp.of(FollowUp.Task.SUCCESS_EXIT, order, now));
      }
      if (!deletionDelay.isZero()) {
        later.add(FollowUp.of(FollowUp.Task.DELETE_ROWS, order, now.plus(deletionDelay)));
      }
    }
    followUps.add(tx, later);
    if (deletionDelay.isZero()) {
      live.deleteRows(tx, archived);
    }
  }

  private Map<OrderHeader, PackedOrder> pack(Transaction tx, List<OrderHeader> orders) {
    long attemptNumber = Micros.of(tx.dialect().now(tx));
    Map<Long, OrderParts> records = live.read(tx, orders);
    Map<OrderHeader, PackedOrder> packedOrders = new LinkedHashMap<>();
    for (OrderHeader order : live.unchanged(tx, orders)) {
      OrderParts parts = requireNonNull(records.get(order.id()));
      ArchiveAttempt attempt =
          new ArchiveAttempt(order.key(), order.id(), order.version(), attemptNumber);
      packedOrders.put(order, PackedOrder.of(attempt, parts, exits.collect(tx, parts), plan));
    }
    if (exits.supplyData()) {
      // Another run may have archived an order meanwhile, and its success exit may have emptied the
      // custom tables before we read them. Our copy would lack that data, so it is dropped.
      packedOrders.keySet().retainAll(Set.copyOf(live.unchanged(tx, orders)));
    }
    return packedOrders;
  }

  private static void send(Archive archive, PackedOrder packedOrder) {
    for (RecordBatch batch : packedOrder.batches()) {
      archive.send(packedOrder.attempt(), batch, packedOrder.manifestFor(batch));
    }
  }

  /**
   * Schedules the deletion of a copy that was sent, if its order has changed since. If the version
   * is still the same, another run has archived the order and depends on that copy.
   */
  private void discardIfOutdated(Transaction tx, OrderHeader sent, Instant now) {
    if (live.header(tx, sent.key()).orElseThrow().version() > sent.version()) {
      followUps.addDiscard(tx, sent, now);
    }
  }
}
