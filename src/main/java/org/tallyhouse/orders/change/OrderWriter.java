package org.tallyhouse.orders.change;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderHeaderTable;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.orders.store.OrderRecord;
import org.tallyhouse.orders.store.OrderRecordTable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.ChangeClock;
import org.tallyhouse.platform.db.Transaction;

/**
 * Writes orders in one transaction. Creating a writer locks the orders' {@link ChangeClock}, so
 * there is only one writer at a time on all servers together. Change times therefore become visible
 * in rising order, and an export misses none. Only archival does not take that lock.
 */
public final class OrderWriter {
  private final Transaction tx;
  private final ZoneId zone;
  private final Instant time;
  private long lastId;

  /** Waits for the lock, and reserves ids for up to {@code newOrders} new orders. */
  public OrderWriter(Transaction tx, Clock clock, int newOrders) {
    long first = ChangeClock.lock(tx, "orders").reserve(newOrders + 1);
    this.tx = tx;
    this.zone = clock.getZone();
    this.time = Micros.toInstant(first + newOrders);
    this.lastId = first;
  }

  public Instant time() {
    return time;
  }

  public OrderDraft create(OrderKey key) {
    return change(new OrderHeader(++lastId, key, "", "", time, 0, time, false, 0, 0, 0, null));
  }

  public OrderDraft change(OrderHeader header) {
    return new OrderDraft(header, time, zone);
  }

  /** Saves drafts. Those whose orders were archived meanwhile are skipped and returned. */
  public List<OrderDraft> save(List<OrderDraft> drafts, RolloutVersion rollout) {
    Map<Boolean, List<OrderDraft>> byNew =
        drafts.stream().collect(Collectors.partitioningBy(OrderDraft::isNew));
    List<OrderDraft> saved = new ArrayList<>(requireNonNull(byNew.get(true)));
    List<OrderDraft> old = requireNonNull(byNew.get(false));
    List<OrderDraft> refused = new ArrayList<>();
    OrderHeaderTable.insert(tx, saved.stream().map(OrderDraft::header).toList(), rollout.number());
    int[] counts =
        OrderHeaderTable.update(tx, old.stream().map(OrderDraft::header).toList(), false);
    for (int i = 0; i < counts.length; i++) {
      (counts[i] == 0 ? refused : saved).add(old.get(i));
    }
    OrderRecordTable.delete(tx, all(saved, OrderDraft::deleted));
    OrderRecordTable.update(tx, all(saved, OrderDraft::updated), time);
    OrderRecordTable.insert(tx, all(saved, OrderDraft::inserted), time);
    return refused;
  }

  private static List<OrderRecord> all(
      List<OrderDraft> drafts, Function<OrderDraft, Collection<OrderRecord>> records) {
    return drafts.stream().map(records).flatMap(Collection::stream).toList();
  }
}
