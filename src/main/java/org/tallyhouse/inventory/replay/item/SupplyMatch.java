package org.tallyhouse.inventory.replay.item;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.supply.SupplyPattern;

/**
 * The supplies that an adjustment means when it leaves attributes out. The unit and the class are
 * chosen first, from those that the item has, whatever their quantities. docs/time-and-guard.md has
 * the rules.
 *
 * @param key the supply to book on if none matches
 * @param candidates empty unless the adjustment is ambiguous. Then these are the supplies that it
 *     could mean.
 */
record SupplyMatch(SupplyKey key, List<SupplyKey> supplies, List<SupplyKey> candidates) {
  private static final SupplyField UNIT = SupplyField.UNIT_OF_MEASURE;
  private static final SupplyField CLASS = SupplyField.PRODUCT_CLASS;
  private static final String NO_CLASS = "";

  static SupplyMatch of(SupplyPattern pattern, Collection<Supply> ofItem, String usualClass) {
    SupplyKey given = pattern.key();
    if (pattern.exact()) {
      return new SupplyMatch(
          given, ofItem.stream().map(Supply::key).filter(given::equals).toList(), List.of());
    }
    List<Supply> known = known(given, ofItem);
    Set<String> units = pattern.hasUnit() ? Set.of(given.text(UNIT)) : units(known);
    Set<String> classes = classes(pattern, known, units, usualClass);
    Predicate<SupplyKey> fits =
        otherAttributesOf(given)
            .and(key -> units.contains(key.text(UNIT)) && classes.contains(key.text(CLASS)));
    List<Supply> matches = known.stream().filter(supply -> fits.test(supply.key())).toList();
    SupplyKey key = given.with(UNIT, only(units)).with(CLASS, only(classes));
    // The choice is also settled if all matches share one unit and class, as when the
    // adjustment names a lot that exists in only one class.
    boolean settled =
        (units.size() == 1 && classes.size() == 1)
            || (values(matches, UNIT).size() == 1 && values(matches, CLASS).size() == 1);
    return settled
        ? new SupplyMatch(key, keys(matches), List.of())
        : new SupplyMatch(key, keys(matches), keys(matches.isEmpty() ? known : matches));
  }

  private static List<SupplyKey> keys(List<Supply> supplies) {
    return supplies.stream().map(Supply::key).toList();
  }

  boolean ambiguous() {
    return !candidates.isEmpty();
  }

  /** Tests whether a key has all that another has, apart from the unit and the class. */
  static Predicate<SupplyKey> otherAttributesOf(SupplyKey given) {
    List<SupplyField> fields = new ArrayList<>(SupplyField.ALL);
    fields.removeIf(field -> field == UNIT || field == CLASS || given.get(field) == null);
    // The supplies of one item differ mostly in the later fields, so testing those first is
    // quicker.
    Collections.reverse(fields);
    return key -> {
      for (SupplyField field : fields) {
        if (!given.text(field).equals(key.text(field))) {
          return false;
        }
      }
      return true;
    };
  }

  /**
   * The supplies from whose units and classes to choose. They are those of the given organization
   * and supply type, or of any type if the item has none of that one.
   */
  private static List<Supply> known(SupplyKey given, Collection<Supply> ofItem) {
    List<Supply> ofOrganization = having(ofItem, SupplyField.ORGANIZATION, given.organization());
    List<Supply> ofType = having(ofOrganization, SupplyField.SUPPLY_TYPE, given.supplyType());
    return ofType.isEmpty() ? ofOrganization : ofType;
  }

  private static Set<String> units(List<Supply> known) {
    Set<String> units = values(known, UNIT);
    return units.isEmpty() || units.contains(UNIT.defaultValue())
        ? Set.of(UNIT.defaultValue())
        : units;
  }

  private static Set<String> classes(
      SupplyPattern pattern, List<Supply> known, Set<String> units, String usualClass) {
    if (pattern.key().get(CLASS) != null || known.isEmpty()) {
      return Set.of(pattern.key().text(CLASS));
    }
    Set<String> ofItem = values(known, CLASS);
    List<Supply> inUnit = having(known, UNIT, only(units));
    List<Supply> counted = inUnit.stream().filter(supply -> supply.provisional() == null).toList();
    List<String> preferred =
        pattern.blank().contains(CLASS)
            ? List.of(NO_CLASS, usualClass)
            : List.of(usualClass, NO_CLASS);
    return Stream.of(values(counted, CLASS), values(inUnit, CLASS), ofItem)
        .flatMap(classes -> preferred.stream().filter(classes::contains))
        .findFirst()
        .map(Set::of)
        .orElse(ofItem);
  }

  private static List<Supply> having(Collection<Supply> supplies, SupplyField field, String value) {
    return supplies.stream().filter(supply -> supply.key().text(field).equals(value)).toList();
  }

  private static Set<String> values(List<Supply> supplies, SupplyField field) {
    Set<String> values = new HashSet<>();
    supplies.forEach(supply -> values.add(supply.key().text(field)));
    return values;
  }

  /** The one value of a set; empty if it has several. */
  private static String only(Set<String> values) {
    return values.size() == 1 ? values.iterator().next() : "";
  }
}
