package org.tallyhouse.archive.orders;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.archive.exits.UserExits;
import org.tallyhouse.archive.followup.FollowUp;
import org.tallyhouse.archive.followup.FollowUps;
import org.tallyhouse.archive.parts.PartPlan;
import org.tallyhouse.archive.service.ArchiveFailure;
import org.tallyhouse.archive.service.ArchivedCopy;
import org.tallyhouse.archive.service.Archives;
import org.tallyhouse.orders.change.LiveOrders;
import org.tallyhouse.orders.change.OrderIntake;
import org.tallyhouse.orders.change.OrderOutcome;
import org.tallyhouse.orders.document.Element;
import org.tallyhouse.orders.document.ElementReader;
import org.tallyhouse.orders.document.Node;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Transactions;

/** Makes archived orders live again. */
@Service
@Exported
public class OrderRestore {
  private static final Logger LOG = Logger.getLogger(OrderRestore.class.getName());

  private static final Duration WAIT_FOR_TURN = Duration.ofSeconds(15);

  private record Stored(
      OrderHeader order, String xml, List<String> externalData, boolean isRemote) {}

  private final Lock oneAtATime = new ReentrantLock(true);
  private final Database database;
  private final OrderDocuments documents;
  private final LiveOrders live;
  private final Archives archives;
  private final UserExits exits;
  private final FollowUps followUps;
  private final AuditLog audit;

  @Inject
  public OrderRestore(
      Database database,
      OrderDocuments documents,
      LiveOrders live,
      Archives archives,
      UserExits exits,
      FollowUps followUps,
      AuditLog audit) {
    this.database = database;
    this.documents = documents;
    this.live = live;
    this.archives = archives;
    this.exits = exits;
    this.followUps = followUps;
    this.audit = audit;
  }

  /**
   * Restores an order. Only one is restored at a time, because the transaction calls user exits: if
   * one of those hangs, it then holds only one connection.
   */
  public OrderIntake.Receipt restore(Caller caller, OrderKey key) {
    awaitTurn();
    try {
      Stored stored =
          documents
              .read(transactions ->
                  documents.readConsistently(transactions, key, order -> read(transactions, order)))
              .orElseThrow(key::notFound);
      OrderHeader order = database.get(tx -> restore(tx, caller, stored));
      return new OrderIntake.Receipt(
          key.enterpriseCode(), key.orderNo(), order.version(), OrderOutcome.UPDATED);
    } finally {
      oneAtATime.unlock();
    }
  }

  private void awaitTurn() {
    try {
      if (oneAtATime.tryLock(WAIT_FOR_TURN.toNanos(), TimeUnit.NANOSECONDS)) {
        return;
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    throw new Refusal(Refusal.Kind.BUSY, "Other orders are being restored; try again.");
  }

  /** Refuses if another server has restored the order since it was read. */
  private OrderHeader restore(Transaction tx, Caller caller, Stored stored) {
    OrderHeader order = stored.order();
    OrderKey key = order.key();
    Element document = ElementReader.stored(stored.xml());
    followUps.cancel(tx, order);
    keepInDocument(
        document,
        stored.externalData().stream().filter(record -> !exits.restore(tx, key, record)).toList());
    OrderHeader restored = live.restore(tx, order, document);
    if (stored.isRemote()) {
      FollowUp discard = followUps.addDiscard(tx, order, restored.changedAt());
      tx.afterCommit(() -> tryToDiscardNow(discard));
    } else {
      archives.local().discard(tx, key, order.id(), order.version());
    }
    audit.record(tx, caller, "restore", "order " + key);
    return restored;
  }

  private Stored read(Transactions transactions, OrderHeader order) {
    if (!order.archived()) {
      throw Refusal.conflict("The order " + order.key() + " is not archived.");
    }
    ArchivedCopy copy = archives.copyOf(transactions, order);
    return new Stored(order, copy.xml(), copy.records(PartPlan.EXTERNAL_DATA), copy.isRemote());
  }

  /** Adds the data that no user exit took back to the document, so that it is not lost. */
  private static void keepInDocument(Element document, List<String> records) {
    if (!records.isEmpty()) {
      Element list = document.ensure("ExternalDataList");
      Set<String> kept =
          list.children("ExternalData").stream().map(Element::xml).collect(Collectors.toSet());
      records.stream()
          .filter(record -> !kept.contains(record))
          .forEach(record -> list.add(new Node.Written(record)));
    }
  }

  private void tryToDiscardNow(FollowUp discard) {
    try {
      database.run(followUps.prepare(database, discard));
    } catch (Refusal | ArchiveFailure | DatabaseFailure e) {
      LOG.info("ORDER_ARCHIVE will discard the copy of a restored order later. " + e.getMessage());
    }
  }
}
