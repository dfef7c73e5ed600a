package org.tallyhouse.inventory;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.tallyhouse.inventory.stock.supply.SupplyField.BATCH_NO;
import static org.tallyhouse.inventory.stock.supply.SupplyField.ETA;
import static org.tallyhouse.inventory.stock.supply.SupplyField.LOT_NUMBER;
import static org.tallyhouse.inventory.stock.supply.SupplyField.MANUFACTURING_DATE;
import static org.tallyhouse.inventory.stock.supply.SupplyField.PRODUCT_CLASS;
import static org.tallyhouse.inventory.stock.supply.SupplyField.SEGMENT;
import static org.tallyhouse.inventory.stock.supply.SupplyField.SHIP_BY_DATE;
import static org.tallyhouse.inventory.stock.supply.SupplyField.SUPPLY_REFERENCE;
import static org.tallyhouse.inventory.stock.supply.SupplyField.SUPPLY_TYPE;
import static org.tallyhouse.inventory.stock.supply.SupplyField.UNIT_OF_MEASURE;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tallyhouse.inventory.StockEvent.Adjustment;
import org.tallyhouse.inventory.StockEvent.Count;
import org.tallyhouse.inventory.StockEvent.Extent;
import org.tallyhouse.inventory.StockEvent.Fields;
import org.tallyhouse.inventory.StockEvent.Item;
import org.tallyhouse.inventory.stock.supply.SupplyField;

/** One item's supplies during a replay by {@link StockModel}, and what each event does to them. */
final class ItemModel {
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /** Decides between equals: by the values, then by which are blank, and by a unit being named. */
  static final Comparator<Fields> BY_ATTRIBUTES =
      comparing((Fields fields) ->
              SupplyField.ALL.stream().map(supply(fields)::get).collect(joining("\0")))
          .thenComparing(fields -> fields.isBlank(SHIP_BY_DATE))
          .thenComparing(fields -> fields.isBlank(LOT_NUMBER))
          .thenComparing(fields -> fields.isBlank(PRODUCT_CLASS))
          .thenComparing(fields -> fields.has(UNIT_OF_MEASURE));

  private static final Comparator<Fields> OLDEST_FIRST =
      comparing((Fields supply) -> supply.has(SEGMENT))
          .thenComparing(byDate(MANUFACTURING_DATE))
          .thenComparing(byDate(SHIP_BY_DATE))
          .thenComparing(byDate(ETA))
          .thenComparing(byNumber(LOT_NUMBER))
          .thenComparing(byNumber(BATCH_NO))
          .thenComparing(BY_ATTRIBUTES);

  /** What step 1 leaves: the units and the classes that an adjustment may mean. */
  private record Choice(Set<String> units, Set<String> classes) {
    boolean allows(Fields supply) {
      return units.contains(supply.get(UNIT_OF_MEASURE))
          && classes.contains(supply.get(PRODUCT_CLASS));
    }
  }

  private final Item item;
  private final String usualClass;
  private final Map<Fields, Integer> quantities = new HashMap<>();

  /** For each provisional supply, which of its unit and class no adjustment has named. */
  private final Map<Fields, Set<SupplyField>> provisional = new HashMap<>();

  ItemModel(Item item, String usualClass) {
    this.item = item;
    this.usualClass = usualClass;
  }

  Map<Fields, Integer> quantities() {
    return quantities;
  }

  void count(Count count) {
    if (count.extent() != Extent.COMPLETE && !count.items().containsKey(item)) {
      return;
    }
    Map<Fields, Integer> listed = new HashMap<>();
    count
        .items()
        .getOrDefault(item, Map.of())
        .forEach((written, quantity) -> listed.merge(supply(written), quantity, Integer::sum));
    provisional.keySet().removeAll(listed.keySet());
    removeProvisionalsCountedAs(listed.keySet());
    for (Fields supply : List.copyOf(quantities.keySet())) {
      if (covers(count, listed.keySet(), supply)) {
        quantities.put(supply, 0);
        if (provisional.remove(supply) != null) {
          quantities.remove(supply);
        }
      }
    }
    quantities.putAll(listed);
  }

  private boolean covers(Count count, Set<Fields> listed, Fields supply) {
    boolean inScope =
        List.of("", item.organization()).contains(count.organization())
            && List.of("", supply.get(SUPPLY_TYPE)).contains(count.supplyType());
    return (count.extent() != Extent.PARTIAL && inScope)
        || (supply.has(SUPPLY_REFERENCE)
            && listed.stream().anyMatch(other -> orderLine(other).equals(orderLine(supply))));
  }

  private static Fields orderLine(Fields supply) {
    return supply.without(
        supply.get(SUPPLY_TYPE).equals("ONHAND")
            ? Set.of(ETA)
            : Set.of(ETA, SHIP_BY_DATE, LOT_NUMBER, BATCH_NO, MANUFACTURING_DATE));
  }

  /** Removes each provisional supply whose adjustment would have matched a counted one. */
  private void removeProvisionalsCountedAs(Collection<Fields> counted) {
    Set<Fields> known = new HashSet<>(quantities.keySet());
    known.removeAll(provisional.keySet());
    known.addAll(counted);
    for (Fields supply : List.copyOf(provisional.keySet())) {
      if (!counted.contains(supply)
          && counted.stream()
              .anyMatch(other -> standsFor(supply, other, known) || soldFrom(supply, other))) {
        provisional.remove(supply);
        quantities.remove(supply);
      }
    }
  }

  private boolean standsFor(Fields supply, Fields counted, Set<Fields> known) {
    Fields leftOut = supply.without(provisional.get(supply));
    Fields blank = leftOut.with(PRODUCT_CLASS, leftOut.get(PRODUCT_CLASS));
    return hasOtherAttributes(supply, counted)
        && (unitAndClass(supply).equals(unitAndClass(counted))
            || choose(leftOut, known).allows(counted)
            || choose(blank, known).allows(counted));
  }

  private boolean soldFrom(Fields supply, Fields counted) {
    Fields withNoClass =
        supply.get(PRODUCT_CLASS).equals(usualClass)
            ? supply.without(Set.of(PRODUCT_CLASS))
            : supply;
    return quantities.get(supply) < 0
        && hasOtherAttributes(counted, supply)
        && List.of(unitAndClass(supply), unitAndClass(withNoClass)).contains(unitAndClass(counted));
  }

  boolean refuses(Adjustment adjustment) {
    Choice choice = choose(adjustment.given(), quantities.keySet());
    Stream<Fields> matches = matches(adjustment.given(), choice).stream();
    return choice.units.size() * choice.classes.size() > 1
        && matches.map(ItemModel::unitAndClass).distinct().count() != 1;
  }

  void adjust(Adjustment adjustment) {
    Fields given = adjustment.given();
    Choice choice = choose(given, quantities.keySet());
    List<Fields> matches =
        refuses(adjustment) ? List.of() : preferringNone(given, matches(given, choice));
    if (matches.isEmpty()) {
      Fields supply =
          supply(
              given
                  .with(UNIT_OF_MEASURE, onlyOrNone(choice.units))
                  .with(PRODUCT_CLASS, onlyOrNone(choice.classes)));
      if (quantities.putIfAbsent(supply, 0) == null) {
        provisional.put(supply, new HashSet<>(Set.of(UNIT_OF_MEASURE, PRODUCT_CLASS)));
      }
      matches = List.of(supply);
    }
    for (Fields supply : where(matches, provisional::containsKey)) {
      provisional.get(supply).removeIf(given::has);
    }
    List<Fields> notZero = where(matches, supply -> quantities.get(supply) != 0);
    int change = adjustment.quantity();
    if (adjustment.absolute()) {
      removeProvisionalsCountedAs(matches);
      for (Fields supply : matches) {
        change -= quantities.merge(supply, 0, Math::max);
      }
    }
    change(matches, notZero, change);
  }

  private void change(List<Fields> matches, List<Fields> notZero, int change) {
    if (notZero.isEmpty()) {
      quantities.put(matches.getLast(), change);
    } else if (change > 0) {
      quantities.merge(notZero.getFirst(), change, Integer::sum);
    } else {
      int left = -change;
      for (Fields supply : notZero) {
        int taken = Math.min(left, Math.max(0, quantities.get(supply)));
        quantities.merge(supply, -taken, Integer::sum);
        left -= taken;
      }
      quantities.merge(notZero.getLast(), -left, Integer::sum);
    }
  }

  /** Step 1. */
  private Choice choose(Fields given, Set<Fields> supplies) {
    List<Fields> ofType = where(supplies, supply -> supply.get(SUPPLY_TYPE).equals(type(given)));
    Collection<Fields> known = ofType.isEmpty() ? supplies : ofType;
    Set<String> units = values(known, UNIT_OF_MEASURE);
    if (given.has(UNIT_OF_MEASURE) || units.isEmpty() || units.contains("EACH")) {
      units = Set.of(supply(given).get(UNIT_OF_MEASURE));
    }
    return new Choice(units, classes(given, onlyOrNone(units), known));
  }

  private Set<String> classes(Fields given, String unit, Collection<Fields> known) {
    if (given.has(PRODUCT_CLASS) || known.isEmpty()) {
      return Set.of(given.get(PRODUCT_CLASS));
    }
    List<Fields> inUnit = where(known, supply -> supply.get(UNIT_OF_MEASURE).equals(unit));
    List<Fields> counted = where(inUnit, supply -> !provisional.containsKey(supply));
    for (Collection<Fields> supplies : List.of(counted, inUnit, known)) {
      for (String name :
          given.isBlank(PRODUCT_CLASS) ? List.of("", usualClass) : List.of(usualClass, "")) {
        if (values(supplies, PRODUCT_CLASS).contains(name)) {
          return Set.of(name);
        }
      }
    }
    return values(known, PRODUCT_CLASS);
  }

  /** Steps 2 and 3. */
  private List<Fields> matches(Fields given, Choice choice) {
    return quantities.keySet().stream()
        .filter(supply -> choice.allows(supply) && hasOtherAttributes(given, supply))
        .sorted(OLDEST_FIRST)
        .toList();
  }

  private List<Fields> preferringNone(Fields given, List<Fields> matches) {
    List<Fields> withNone =
        where(matches, supply -> otherFields(given).filter(given::isBlank).noneMatch(supply::has));
    return withNone.stream().anyMatch(supply -> quantities.get(supply) != 0) ? withNone : matches;
  }

  private static boolean hasOtherAttributes(Fields given, Fields supply) {
    return supply.get(SUPPLY_TYPE).equals(type(given))
        && otherFields(given)
            .filter(given::has)
            .allMatch(field -> given.get(field).equals(supply.get(field)));
  }

  private static Stream<SupplyField> otherFields(Fields given) {
    return given.without(Set.of(UNIT_OF_MEASURE, PRODUCT_CLASS)).values().keySet().stream();
  }

  private static List<String> unitAndClass(Fields supply) {
    return List.of(supply.get(UNIT_OF_MEASURE), supply.get(PRODUCT_CLASS));
  }

  /** The supply that attributes name when they are taken as they stand. */
  private static Fields supply(Fields written) {
    return written
        .without(written.values().keySet().stream().filter(written::isBlank).collect(toSet()))
        .with(SUPPLY_TYPE, type(written))
        .with(
            UNIT_OF_MEASURE, written.has(UNIT_OF_MEASURE) ? written.get(UNIT_OF_MEASURE) : "EACH");
  }

  private static String type(Fields given) {
    return given.has(SUPPLY_TYPE) ? given.get(SUPPLY_TYPE) : "ONHAND";
  }

  private static Comparator<Fields> byDate(SupplyField field) {
    return comparing(supply -> supply.has(field) ? supply.get(field) : "9999");
  }

  private static Comparator<Fields> byNumber(SupplyField field) {
    return comparing(supply ->
        DIGITS
            .matcher(supply.get(field))
            .replaceAll(digits -> "0".repeat(9 - digits.group().length()) + digits.group()));
  }

  private static List<Fields> where(Collection<Fields> supplies, Predicate<Fields> condition) {
    return supplies.stream().filter(condition).toList();
  }

  private static Set<String> values(Collection<Fields> supplies, SupplyField field) {
    return supplies.stream().map(supply -> supply.get(field)).collect(toSet());
  }

  private static String onlyOrNone(Set<String> values) {
    return values.size() == 1 ? values.iterator().next() : "";
  }
}
