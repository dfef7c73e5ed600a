package org.tallyhouse.inventory.replay.item;

import java.util.HashMap;
import java.util.Map;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.supply.SupplyPattern;

/**
 * What each pattern matches of an item's supplies. Matching does not depend on quantities, so an
 * entry is valid until a supply is added, removed or first listed.
 */
final class MatchCache {
  private static final int MAX_ENTRIES = 1000;

  private final SupplyIndex supplies;
  private final String usualClass;
  private final LotOrder lotOrder = new LotOrder();
  private final Map<SupplyPattern, SupplyMatch> matches = new HashMap<>();

  MatchCache(SupplyIndex supplies, String usualClass) {
    this.supplies = supplies;
    this.usualClass = usualClass;
  }

  /** What a pattern matches, with the supplies oldest first. */
  SupplyMatch get(SupplyPattern pattern) {
    if (matches.size() > MAX_ENTRIES) {
      clear();
    }
    return matches.computeIfAbsent(pattern, this::find);
  }

  private SupplyMatch find(SupplyPattern pattern) {
    SupplyMatch match = SupplyMatch.of(pattern, supplies.relevantTo(pattern.key()), usualClass);
    return new SupplyMatch(match.key(), lotOrder.oldestFirst(match.supplies()), match.candidates());
  }

  void clear() {
    matches.clear();
  }

  /**
   * Notes a new supply of a kind that the item had already, which changes no choice of a unit or
   * class. It joins the long matches, so that receipts between sales do not sort all lots each
   * time.
   */
  void addLot(SupplyKey lot) {
    matches.values().removeIf(match -> !isSettledOnKindOf(lot, match));
    matches.replaceAll(
        (pattern, match) ->
            SupplyMatch.otherAttributesOf(pattern.key()).test(lot)
                ? new SupplyMatch(
                    match.key(), lotOrder.with(lot, match.supplies()), match.candidates())
                : match);
  }

  private static boolean isSettledOnKindOf(SupplyKey lot, SupplyMatch match) {
    return match.supplies().size() > 1
        && !match.ambiguous()
        && ItemStock.same(SupplyField.UNIT_OF_MEASURE, lot, match.supplies().get(0))
        && ItemStock.same(SupplyField.PRODUCT_CLASS, lot, match.supplies().get(0));
  }
}
