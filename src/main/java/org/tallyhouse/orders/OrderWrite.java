package org.tallyhouse.orders;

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
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.ChangeClock;
import org.tallyhouse.platform.db.Transaction;

/**
 * One transaction's turn to change orders. Writers take turns, by a {@link ChangeClock}, so that
 * the times of changes become visible in rising order. Only archival can happen beside a turn.
 */
final class OrderWrite {
  private final Transaction tx;
  private final ZoneId zone;
  private final Instant time;
  private long lastId;

  /** Waits for the turn, in which so many orders can be created. */
  OrderWrite(Transaction tx, Clock clock, int newOrders) {
    long first = ChangeClock.lock(tx, "orders").reserve(newOrders + 1);
    this.tx = tx;
    this.zone = clock.getZone();
    this.time = Micros.toInstant(first + newOrders);
    this.lastId = first;
  }

  Instant time() {
    return time;
  }

  OrderDraft create(OrderKey key) {
    return change(new OrderHeader(++lastId, key, "", "", time, 0, time, false, 0, 0, 0, null));
  }

  OrderDraft change(OrderHeader header) {
    return new OrderDraft(header, time, zone);
  }

  /** Saves drafts, but for those of orders that were archived meanwhile, which it returns. */
  List<OrderDraft> save(List<OrderDraft> drafts, RolloutVersion rollout) {
    Map<Boolean, List<OrderDraft>> byNew =
        drafts.stream().collect(Collectors.partitioningBy(OrderDraft::isNew));
    List<OrderDraft> saved = new ArrayList<>(requireNonNull(byNew.get(true)));
    List<OrderDraft> old = requireNonNull(byNew.get(false));
    List<OrderDraft> refused = new ArrayList<>();
    Headers.insert(tx, saved.stream().map(OrderDraft::header).toList(), rollout.number());
    int[] counts = Headers.update(tx, old.stream().map(OrderDraft::header).toList(), false);
    for (int i = 0; i < counts.length; i++) {
      (counts[i] == 0 ? refused : saved).add(old.get(i));
    }
    Records.delete(tx, all(saved, OrderDraft::deleted));
    Records.update(tx, all(saved, OrderDraft::updated), time);
    Records.insert(tx, all(saved, OrderDraft::inserted), time);
    return refused;
  }

  private static List<OrderRecord> all(
      List<OrderDraft> drafts, Function<OrderDraft, Collection<OrderRecord>> records) {
    return drafts.stream().map(records).flatMap(Collection::stream).toList();
  }
}
