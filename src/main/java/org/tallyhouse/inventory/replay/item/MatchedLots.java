package org.tallyhouse.inventory.replay.item;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.supply.SupplyPattern;

/** A {@link SupplyMatch} that can be kept while the quantities of its supplies change. */
final class MatchedLots {
  private final SupplyPattern pattern;
  private final SupplyMatch match;
  private final Lots matches;

  /** Those of the matches that have no value for the attributes which were sent as blank. */
  private final Lots withoutBlanks;

  MatchedLots(SupplyPattern pattern, SupplyMatch match, SupplyIndex supplies, LotOrder order) {
    this.pattern = pattern;
    this.match = match;
    this.matches = new Lots(order.oldestFirst());
    this.withoutBlanks = new Lots(order.oldestFirst());
    match.supplies().forEach(key -> add(requireNonNull(supplies.get(key))));
  }

  private void add(Supply supply) {
    matches.put(supply);
    if (!pattern.blank().isEmpty()
        && pattern.blank().stream()
            .allMatch(
                field -> field == SupplyField.PRODUCT_CLASS || supply.key().get(field) == null)) {
      withoutBlanks.put(supply);
    }
  }

  /** As {@link SupplyMatch#key}. */
  SupplyKey key() {
    return match.key();
  }

  /** As {@link SupplyMatch#candidates}. */
  List<SupplyKey> candidates() {
    return match.candidates();
  }

  /**
   * The lots that the adjustment goes to, or nothing if it is ambiguous or matches none. Blank
   * attributes narrow them only if one of the lots that lack those attributes is not zero.
   */
  Optional<Lots> lots() {
    if (match.ambiguous() || matches.all().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(withoutBlanks.notZero().isEmpty() ? matches : withoutBlanks);
  }

  void update(Supply supply) {
    matches.update(supply);
    withoutBlanks.update(supply);
  }

  /** Whether it is certain that the match has chosen the unit and the class of a supply. */
  boolean isSettledOnKindOf(SupplyKey lot) {
    return matches.all().size() > 1
        && !match.ambiguous()
        && ItemStock.same(SupplyField.UNIT_OF_MEASURE, lot, matches.all().first())
        && ItemStock.same(SupplyField.PRODUCT_CLASS, lot, matches.all().first());
  }

  /** Takes in a new supply of the chosen unit and class, if it has the other attributes too. */
  void offer(Supply lot) {
    if (SupplyMatch.otherAttributesOf(pattern.key()).test(lot.key())) {
      add(lot);
    }
  }
}
