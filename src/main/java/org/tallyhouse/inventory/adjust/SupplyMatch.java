package org.tallyhouse.inventory.adjust;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.tallyhouse.inventory.Booking;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyField;
import org.tallyhouse.inventory.SupplyKey;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;

/** Finds the supply that an adjustment means when it leaves attributes out, as tills do. */
final class SupplyMatch {
  private static final int CANDIDATES_SHOWN = 20;

  private SupplyMatch() {}

  /** The supply to book on, given all supplies of the item. */
  static Supply of(Adjustment adjustment, List<Supply> ofItem) {
    SupplyKey asGiven = adjustment.keyAsGiven();
    List<Supply> matches =
        ofItem.stream()
            .filter(
                supply ->
                    adjustment.exact() ? asGiven.equals(supply.key()) : fits(asGiven, supply.key()))
            .toList();
    // A blank attribute is open like an omitted one, unless "none" is what settles the choice.
    List<Supply> blankIsNone =
        matches.stream().filter(supply -> hasNoneWhereBlank(adjustment, supply.key())).toList();
    // Lots that are sold out linger until they are purged, and must not change where a sale goes.
    for (List<Supply> choice :
        List.of(matches, inStock(matches), blankIsNone, inStock(blankIsNone))) {
      if (choice.size() == 1) {
        return choice.get(0);
      }
    }
    if (matches.size() > 1 && adjustment.kind() == Booking.Kind.ABSOLUTE) {
      throw ambiguous(asGiven, matches);
    }
    return matches.stream()
        .filter(supply -> supply.key().equals(asGiven))
        .findAny()
        .orElse(Supply.none(asGiven));
  }

  /**
   * SupplyType and UnitOfMeasure always have a value, so a sale never lands on goods in transit.
   */
  private static boolean fits(SupplyKey asGiven, SupplyKey stored) {
    return SupplyField.ALL.stream()
        .allMatch(
            field ->
                asGiven.get(field) == null
                    || Objects.equals(asGiven.get(field), stored.get(field)));
  }

  private static boolean hasNoneWhereBlank(Adjustment adjustment, SupplyKey stored) {
    return adjustment.fields().entrySet().stream()
        .filter(given -> given.getValue().isEmpty() && given.getKey().standard().isEmpty())
        .allMatch(blank -> stored.get(blank.getKey()) == null);
  }

  private static List<Supply> inStock(List<Supply> supplies) {
    return supplies.stream().filter(supply -> supply.quantity() != 0).toList();
  }

  private static Refusal ambiguous(SupplyKey asGiven, List<Supply> matches) {
    String item = asGiven.itemId();
    String cause =
        "Item %s: an ABSOLUTE adjustment must name one supply, and this one matches %d."
            .formatted(item, matches.size());
    Stream<String> candidates =
        matches.stream()
            .map(Supply::key)
            .sorted()
            .limit(CANDIDATES_SHOWN)
            .map(key -> "Candidate: " + key);
    return Refusal.invalid(
        Stream.concat(Stream.of(cause), candidates)
            .map(text -> new Problem(item, null, null, text, null))
            .toList());
  }
}
