package org.tallyhouse.inventory.replay.item;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyPattern;

/**
 * What each pattern matches of an item's supplies. Matching does not depend on quantities, so an
 * entry is valid until a supply is added, removed or first listed.
 */
final class MatchCache {
  private static final int MAX_ENTRIES = 200;

  /** Each entry must be told of every change, so a match that is quick to find is not kept. */
  private static final int FEW_SUPPLIES = 16;

  private final SupplyIndex supplies;
  private final String usualClass;
  private final LotOrder lotOrder = new LotOrder();
  private final Map<SupplyPattern, MatchedLots> matches = new HashMap<>();

  MatchCache(SupplyIndex supplies, String usualClass) {
    this.supplies = supplies;
    this.usualClass = usualClass;
  }

  MatchedLots get(SupplyPattern pattern) {
    MatchedLots kept = matches.get(pattern);
    if (kept != null) {
      return kept;
    }
    Collection<Supply> relevant = supplies.relevantTo(pattern.key());
    MatchedLots found =
        new MatchedLots(pattern, SupplyMatch.of(pattern, relevant, usualClass), supplies, lotOrder);
    if (relevant.size() > FEW_SUPPLIES) {
      if (matches.size() == MAX_ENTRIES) {
        clear();
      }
      matches.put(pattern, found);
    }
    return found;
  }

  void clear() {
    matches.clear();
  }

  /** Notes a change of a supply that does not alter what any pattern matches. */
  void update(Supply supply) {
    matches.values().forEach(match -> match.update(supply));
  }

  /**
   * Notes a new supply of a kind that the item had already, which changes no choice of a unit or
   * class. It joins the long matches, so that receipts between sales do not sort all lots each
   * time.
   */
  void addLot(Supply lot) {
    matches.values().removeIf(match -> !match.isSettledOnKindOf(lot.key()));
    matches.values().forEach(match -> match.offer(lot));
  }
}
