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

/** Finds out which supplies of a count have been overridden by newer counts. */
public final class NewerCounts {
  private NewerCounts() {}

  /**
   * The supplies of a count whose item has been counted again, and that therefore no longer hold
   * what this count and the later adjustments would give.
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
    // For each supply, this adds up to its stored quantity less its later changes.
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
        .filter(supply ->
            recounted.contains(supply.key().itemId())
                && surplus.getOrDefault(supply.key(), 0L) != supply.quantity())
        .map(Supply::key)
        .collect(Collectors.toSet());
  }
}
