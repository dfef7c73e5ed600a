package org.tallyhouse.inventory.stock.timerule;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.store.SupplyTable;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.db.Transaction;

/** Tells what is left of a count after newer ones. */
public final class NewerCounts {
  private NewerCounts() {}

  /**
   * Those of a count's supplies that are not as it and the later changes would have them, because
   * their item was counted again.
   */
  public static Set<SupplyKey> overtaken(
      Transaction tx, ShipNode node, CountTime time, List<Supply> listed) {
    boolean hasNewerLoad = !AppliedCountTable.after(tx, node, time).isEmpty();
    LedgerTable.Range since =
        new LedgerTable.Range(node, null, time.countedAt(), LedgerTable.END, 0);
    if (!hasNewerLoad && LedgerTable.newest(tx, since, null, 1).isEmpty()) {
      return Set.of();
    }
    Set<String> items =
        listed.stream().map(supply -> supply.key().itemId()).collect(Collectors.toSet());
    Set<String> recounted = new HashSet<>(hasNewerLoad ? items : Set.of());
    Map<SupplyKey, Long> surplus = new HashMap<>();
    LedgerTable.forEachOfItems(
        tx,
        node,
        items,
        time.countedAt(),
        booking -> {
          if (booking.isAfter(time) && booking.sent().kind() == Booking.Kind.ABSOLUTE) {
            recounted.add(booking.key().itemId());
          } else if (booking.isAfter(time)) {
            surplus.merge(booking.key(), -booking.change(), Long::sum);
          }
        });
    SupplyTable.forEachOfItems(
        tx, node, recounted, stored -> surplus.merge(stored.key(), stored.quantity(), Long::sum));
    return listed.stream()
        .filter(
            supply ->
                recounted.contains(supply.key().itemId())
                    && surplus.getOrDefault(supply.key(), 0L) != supply.quantity())
        .map(Supply::key)
        .collect(Collectors.toSet());
  }
}
