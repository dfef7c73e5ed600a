package org.tallyhouse.orders.change;

import jakarta.inject.Inject;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tallyhouse.orders.document.Element;
import org.tallyhouse.orders.document.OrderParts;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderHeaderTable;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.orders.store.OrderRecordTable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;

/** What the archive does with the rows of live orders: it reads, deletes and restores them. */
@Service
@Exported
public class LiveOrders {
  private final Clock clock;

  @Inject
  public LiveOrders(Clock clock) {
    this.clock = clock;
  }

  public Optional<OrderHeader> header(Transaction tx, OrderKey key) {
    return OrderHeaderTable.find(tx, key);
  }

  /**
   * Reads the records of orders, by order id. Nothing is locked, so call {@link #unchanged}
   * afterwards to learn which of them still belong to the versions in the given headers.
   */
  public Map<Long, OrderParts> read(Transaction tx, List<OrderHeader> orders) {
    Map<Long, OrderParts> parts = new HashMap<>();
    OrderRecordTable.of(tx, ids(orders))
        .forEach((id, records) -> parts.put(id, OrderRecordTable.parts(records)));
    return parts;
  }

  /** Returns those of the headers whose orders have not changed since they were read. */
  public List<OrderHeader> unchanged(Transaction tx, List<OrderHeader> orders) {
    Map<OrderKey, OrderHeader> now =
        OrderHeaderTable.find(tx, orders.stream().map(OrderHeader::key).toList());
    return orders.stream().filter(order -> order.equals(now.get(order.key()))).toList();
  }

  /** Marks as archived the orders that still have the given version, and returns them. */
  public List<OrderHeader> markArchived(Transaction tx, List<OrderHeader> orders) {
    Set<OrderHeader> changed = new HashSet<>(OrderHeaderTable.markArchived(tx, orders));
    return orders.stream().filter(order -> !changed.contains(order)).toList();
  }

  /** Deletes the live rows of archived orders. */
  public void deleteRows(Transaction tx, List<OrderHeader> orders) {
    OrderRecordTable.deleteAll(tx, ids(orders));
  }

  /** Makes an archived order live again with the given document, and returns its new header. */
  public OrderHeader restore(Transaction tx, OrderHeader archived, Element document) {
    SplitOrder order = SplitOrder.of(document);
    OrderWriter writer = new OrderWriter(tx, clock, 0);
    OrderDraft draft = writer.change(archived);
    draft.replace(order, List.of());
    if (unchanged(tx, List.of(archived)).isEmpty()) {
      throw Refusal.conflict("The order " + archived.key() + " has just been restored.");
    }
    OrderHeaderTable.update(tx, List.of(draft.header()), true);
    deleteRows(tx, List.of(archived));
    OrderRecordTable.insert(tx, List.copyOf(draft.inserted()), writer.time());
    return draft.header();
  }

  private static List<Long> ids(List<OrderHeader> orders) {
    return orders.stream().map(OrderHeader::id).toList();
  }
}
