package org.tallyhouse.inventory;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The time rule, stated as plainly as can be, for property tests to compare with. */
public final class StockModel {
  /** A supply. Its item names its organization, so that labels are unique. */
  public record Lot(String organization, int item, String lot, String type) {
    public String itemId() {
      return organization + item;
    }

    public String attributes() {
      return "LotNumber='%s' SupplyType='%s'".formatted(lot, type);
    }

    String label() {
      return itemId() + "/" + lot + (type.equals("ONHAND") ? "" : "/" + type);
    }
  }

  private record Count(
      Instant time, int received, Map<Lot, Integer> listed, Predicate<Lot> scope) {}

  private record Change(Instant time, int quantity) {}

  private final List<Count> counts = new ArrayList<>();
  private final Map<Lot, List<Change>> changes = new HashMap<>();
  private final Set<Lot> keys = new HashSet<>();

  /** Adds an applied count, which covers what it lists and its scope. */
  public synchronized void count(
      Instant time, int received, Map<Lot, Integer> listed, Predicate<Lot> scope) {
    counts.add(new Count(time, received, listed, scope));
    keys.addAll(listed.keySet());
  }

  public synchronized void adjust(Instant time, Lot key, int quantity) {
    changes.computeIfAbsent(key, absent -> new ArrayList<>()).add(new Change(time, quantity));
    keys.add(key);
  }

  /** The quantities that are not zero, labelled as {@link InventoryRig#stock} has them. */
  public synchronized Map<String, Integer> stock() {
    Map<String, Integer> stock = new TreeMap<>();
    for (Lot key : keys) {
      Optional<Count> newest =
          counts.stream()
              .filter(count -> count.listed.containsKey(key) || count.scope.test(key))
              .max(Comparator.comparing(Count::time).thenComparing(Count::received));
      int quantity =
          newest.map(count -> count.listed.getOrDefault(key, 0)).orElse(0)
              + changes.getOrDefault(key, List.of()).stream()
                  .filter(change -> newest.isEmpty() || change.time.isAfter(newest.get().time))
                  .mapToInt(Change::quantity)
                  .sum();
      if (quantity != 0) {
        stock.put(key.label(), quantity);
      }
    }
    return stock;
  }
}
