package org.tallyhouse.inventory.replay.item;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/** Spreads an adjustment's quantity over the supplies that it matches. */
final class Allocation {
  private Allocation() {}

  /**
   * The new quantity of each supply that the adjustment uses. It uses at least one.
   *
   * @param matches oldest first
   * @param isTotal whether the quantity is what they are to have together, and not a change
   */
  static Map<SupplyKey, Long> of(List<Supply> matches, long quantity, boolean isTotal) {
    Map<SupplyKey, Long> result = new LinkedHashMap<>();
    List<Supply> lots = matches.stream().filter(supply -> supply.quantity() != 0).toList();
    if (lots.isEmpty()) {
      result.put(matches.get(matches.size() - 1).key(), quantity);
      return result;
    }
    long rest = quantity;
    if (isTotal) {
      // A count first brings negative lots to zero. Otherwise other lots would have to hold more
      // than the count to make up for them.
      lots.stream().filter(lot -> lot.quantity() < 0).forEach(lot -> result.put(lot.key(), 0L));
      rest -= lots.stream().mapToLong(lot -> Math.max(0, lot.quantity())).sum();
    }
    for (Supply lot : lots) {
      long taken = Math.min(-rest, lot.quantity());
      if (taken > 0) {
        result.put(lot.key(), lot.quantity() - taken);
        rest += taken;
      }
    }
    if (rest != 0 || result.isEmpty()) {
      // A return goes where a sale would have come from, and a shortfall goes to the newest lot.
      Supply lot = lots.get(rest < 0 ? lots.size() - 1 : 0);
      result.put(lot.key(), result.getOrDefault(lot.key(), lot.quantity()) + rest);
    }
    return result;
  }
}
