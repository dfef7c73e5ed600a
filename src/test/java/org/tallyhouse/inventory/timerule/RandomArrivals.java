package org.tallyhouse.inventory.timerule;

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

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.tallyhouse.inventory.StockEvent.Adjustment;
import org.tallyhouse.inventory.StockEvent.Count;
import org.tallyhouse.inventory.StockEvent.Extent;
import org.tallyhouse.inventory.StockEvent.Fields;
import org.tallyhouse.inventory.StockEvent.Item;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.timerule.Arrival.Approval;
import org.tallyhouse.inventory.timerule.Arrival.Load;
import org.tallyhouse.inventory.timerule.Arrival.Request;
import org.tallyhouse.inventory.timerule.Arrival.Route;

/** Makes up loads and adjustments from a seed, with so few values that they often collide. */
final class RandomArrivals {
  private final Instant start =
      Instant.now().minus(Duration.ofHours(5)).truncatedTo(ChronoUnit.HOURS);

  private final Random random;
  private final List<Item> items = new ArrayList<>();
  private final List<String> units;
  private final List<String> classes;
  private final int percentOrdered;
  private int ids;

  /**
   * Each seed has its own few units and classes.
   *
   * @param refusable whether those may leave an adjustment with several to choose from
   */
  RandomArrivals(int seed, int itemCount, boolean refusable) {
    this(seed, itemCount, refusable, "");
  }

  /** The same with a suffix for the item ids. */
  RandomArrivals(int seed, int itemCount, boolean refusable, String suffix) {
    random = new Random(new SplittableRandom(seed).nextLong());
    for (int i = 0; i < itemCount; i++) {
      // Every third item has the id of the one before it, in another organization.
      items.add(
          i % 3 == 1 ? new Item("B", "I" + (i - 1) + suffix) : new Item("A", "I" + i + suffix));
    }
    units = refusable ? some("EACH", "KG", "BOX") : some("EACH", "KG");
    classes = refusable ? some("GOOD", "DAMAGED", "RETURNED") : some("GOOD", "DAMAGED");
    percentOrdered = pick(List.of(0, 15, 60));
  }

  /** Arrivals at a few times in any order, some twice, with approvals of most of the loads. */
  List<Arrival> scenario(int length) {
    List<Arrival> arrivals = new ArrayList<>();
    int minutes = pick(List.of(3, 8, 20));
    for (int i = 0; i < length; i++) {
      arrivals.add(
          chance(60)
              ? request(() -> random.nextInt(minutes))
              : load(random.nextInt(minutes), chance(75)));
    }
    arrivals = shuffledWithRepeats(withTwins(arrivals));
    for (int i = arrivals.size() - 1; i >= 0; i--) {
      if (arrivals.get(i) instanceof Load load && chance(80)) {
        int later = i + 1 + random.nextInt(Math.min(6, arrivals.size() - i));
        arrivals.add(later, new Approval(load.id()));
      }
    }
    return arrivals;
  }

  /**
   * Arrivals of which no two counts share a time, since the rule lets the order of arrival decide
   * between those. Changes share times with each other and with the counts.
   */
  List<Arrival> withCountsApart(int length) {
    List<Arrival> arrivals = new ArrayList<>();
    for (int minute = 0; arrivals.size() < length; minute++) {
      arrivals.add(chance(70) ? load(minute, true) : request(adjustment(minute, true)));
      for (int changes = random.nextInt(5); changes > 0; changes--) {
        arrivals.add(request(adjustment(minute + random.nextInt(2), false)));
      }
    }
    return withTwins(arrivals);
  }

  /** Adds requests that equal another in all but the id, as when two tills sell the same. */
  private List<Arrival> withTwins(List<Arrival> arrivals) {
    List<Arrival> all = new ArrayList<>(arrivals);
    for (Arrival arrival : arrivals) {
      if (arrival instanceof Request request && chance(15)) {
        all.add(new Request(++ids, request.lines()));
      }
    }
    return all;
  }

  /** An early count of many lots of another item, beside which a load looks up its own items. */
  Load filler() {
    Map<Fields, Integer> lots = new LinkedHashMap<>();
    for (int lot = 0; lot < 200; lot++) {
      lots.put(Fields.NONE.with(LOT_NUMBER, "F" + lot), 1);
    }
    Count count = new Count(time(-1), Map.of(new Item("A", "F"), lots), Extent.PARTIAL, "", "");
    return new Load(++ids, Route.JMS, true, count);
  }

  List<Arrival> shuffledWithRepeats(List<Arrival> arrivals) {
    List<Arrival> shuffled = new ArrayList<>(arrivals);
    arrivals.stream().filter(_ -> chance(12)).forEach(shuffled::add);
    Collections.shuffle(shuffled, random);
    return shuffled;
  }

  /** One to three adjustments, each at a minute of its own. */
  Request request(IntSupplier minutes) {
    return request(
        Stream.generate(() -> adjustment(minutes.getAsInt(), chance(25)))
            .limit(pick(List.of(1, 1, 1, 2, 3)))
            .toArray(Adjustment[]::new));
  }

  private Request request(Adjustment... lines) {
    return new Request(++ids, List.of(lines));
  }

  private Adjustment adjustment(int minute, boolean absolute) {
    Fields supply = supply();
    Fields given = Fields.NONE;
    for (SupplyField field : supply.values().keySet()) {
      if (field == SUPPLY_TYPE || chance(45)) {
        given = given.with(field, supply.get(field));
      }
    }
    int quantity = absolute ? random.nextInt(9) - 1 : random.nextInt(9) - 5;
    return new Adjustment(time(minute), pick(items), withBlanks(given), quantity, absolute);
  }

  private Load load(int minute, boolean apply) {
    Extent extent = pick(List.of(Extent.PARTIAL, pick(List.of(Extent.values()))));
    extent = chance(20) ? Extent.COMPLETE_ITEMS : chance(15) ? Extent.COMPLETE : extent;
    boolean scoped = extent != Extent.PARTIAL && chance(40);
    String organization = scoped ? pick(List.of("", "A", "B")) : "";
    String type = scoped ? pick(List.of("", "ONHAND", "INTRANSIT")) : "";
    Count count = new Count(time(minute), listing(), extent, organization, type);
    boolean stageable =
        apply
            && !scoped
            && extent != Extent.COMPLETE
            && !count.items().isEmpty()
            && !count.items().containsValue(Map.of());
    Route route = stageable && chance(50) ? Route.STAGING : pick(List.of(Route.FILE, Route.JMS));
    return new Load(++ids, route, apply, count);
  }

  /** A load with no scope that is to be applied. */
  Load load(int minute, Extent extent) {
    return new Load(
        ++ids,
        pick(List.of(Route.FILE, Route.JMS)),
        true,
        new Count(time(minute), listing(), extent, "", ""));
  }

  private Map<Item, Map<Fields, Integer>> listing() {
    Map<Item, Map<Fields, Integer>> listing = new LinkedHashMap<>();
    for (Item item : items) {
      if (chance(80)) {
        Map<Fields, Integer> supplies = new LinkedHashMap<>();
        for (int i = pick(List.of(0, 1, 1, 1, 2, 2, 3, 4)); i > 0; i--) {
          supplies.put(withBlanks(supply()), chance(5) ? -2 : random.nextInt(6));
        }
        listing.put(item, supplies);
      }
    }
    return listing;
  }

  private Fields supply() {
    Fields supply = Fields.NONE;
    supply = perhaps(supply, 75, UNIT_OF_MEASURE, units);
    supply = perhaps(supply, 75, PRODUCT_CLASS, classes);
    if (chance(percentOrdered)) {
      supply = perhaps(supply, 75, SUPPLY_TYPE, List.of("INTRANSIT"));
      supply = perhaps(supply, 85, SUPPLY_REFERENCE, List.of("PO1", "PO1", "PO2"));
      supply = perhaps(supply, 85, ETA, List.of("2031-03-01", "2031-03-08"));
      return perhaps(supply, 25, LOT_NUMBER, List.of("L9", "L10"));
    }
    supply = perhaps(supply, 65, LOT_NUMBER, List.of("L9", "L10", "M"));
    supply = perhaps(supply, 15, SHIP_BY_DATE, List.of("2031-01-01", "2031-02-01"));
    supply = perhaps(supply, 10, MANUFACTURING_DATE, List.of("2020-01-01", "2020-02-01"));
    supply = perhaps(supply, 4, BATCH_NO, List.of("7"));
    return perhaps(supply, 4, SEGMENT, List.of("WEB"));
  }

  private Fields withBlanks(Fields fields) {
    Fields written = fields;
    for (SupplyField field : List.of(UNIT_OF_MEASURE, PRODUCT_CLASS, LOT_NUMBER, SHIP_BY_DATE)) {
      written = perhaps(written, fields.has(field) ? 0 : 15, field, List.of(""));
    }
    return written;
  }

  private Fields perhaps(Fields fields, int percent, SupplyField field, List<String> values) {
    return chance(percent) ? fields.with(field, pick(values)) : fields;
  }

  private List<String> some(String... values) {
    List<String> some = Stream.of(values).filter(_ -> chance(60)).toList();
    return some.isEmpty() ? List.of(values[0]) : some;
  }

  private Instant time(int minute) {
    return start.plus(Duration.ofMinutes(minute));
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
