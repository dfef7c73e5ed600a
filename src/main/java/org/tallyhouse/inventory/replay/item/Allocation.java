package org.tallyhouse.inventory.replay.item;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/** Spreads an adjustment's quantity over the supplies that it matches. */
final class Allocation {
  private Allocation() {}

  /**
   * The new quantity of each supply that the adjustment uses. It uses at least one.
   *
   * @param isTotal whether the quantity is what they are to have together, and not a change
   */
  static Map<SupplyKey, Long> of(Lots lots, long quantity, boolean isTotal) {
    Map<SupplyKey, Long> result = new LinkedHashMap<>();
    if (lots.notZero().isEmpty()) {
      result.put(lots.all().last(), quantity);
      return result;
    }

    long rest = quantity;
    if (isTotal) {
      // A count first brings negative lots to zero. Otherwise other lots would have to hold more
      // than the count to make up for them.
      lots.negative().forEach(lot -> result.put(lot, 0L));
      rest -= lots.positiveTotal();
    }
    for (Iterator<SupplyKey> oldest = lots.positive().iterator(); rest < 0 && oldest.hasNext(); ) {
      Supply lot = lots.get(oldest.next());
      long taken = Math.min(-rest, lot.quantity());
      result.put(lot.key(), lot.quantity() - taken);
      rest += taken;
    }
    if (rest != 0 || result.isEmpty()) {
      // A return goes where a sale would have come from, and a shortfall goes to the newest lot.
      SupplyKey lot = rest < 0 ? lots.notZero().last() : lots.notZero().first();
      result.put(lot, result.getOrDefault(lot, lots.get(lot).quantity()) + rest);
    }
    return result;
  }
}
