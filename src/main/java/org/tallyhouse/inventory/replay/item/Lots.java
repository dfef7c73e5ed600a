package org.tallyhouse.inventory.replay.item;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.Provisional;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/**
 * Some supplies of one item, oldest first. They are indexed by all that an adjustment asks about
 * them, so that its cost depends on the lots that it changes and not on how many there are.
 */
final class Lots {
  /** What a supply has besides its key and its quantity. */
  private record Marks(String availability, @Nullable Provisional provisional) {
    static Marks of(Supply supply) {
      return new Marks(supply.availability(), supply.provisional());
    }
  }

  private final Map<SupplyKey, Supply> supplies = new HashMap<>();
  private final Map<Marks, Set<SupplyKey>> byMarks = new HashMap<>();
  private final NavigableSet<SupplyKey> all;
  private final NavigableSet<SupplyKey> notZero;
  private final NavigableSet<SupplyKey> positive;
  private final NavigableSet<SupplyKey> negative;
  private long positiveTotal;

  Lots(Comparator<SupplyKey> oldestFirst) {
    all = new TreeSet<>(oldestFirst);
    notZero = new TreeSet<>(oldestFirst);
    positive = new TreeSet<>(oldestFirst);
    negative = new TreeSet<>(oldestFirst);
  }

  /** Adds a supply, or replaces the one with its key. */
  void put(Supply supply) {
    SupplyKey key = supply.key();
    Supply former = supplies.put(key, supply);
    if (former == null) {
      all.add(key);
    } else {
      requireNonNull(byMarks.get(Marks.of(former))).remove(key);
    }
    byMarks.computeIfAbsent(Marks.of(supply), _ -> new LinkedHashSet<>()).add(key);

    long before = former == null ? 0 : former.quantity();
    long after = supply.quantity();
    positiveTotal += Math.max(0, after) - Math.max(0, before);
    if (Long.signum(before) != Long.signum(after)) {
      include(notZero, key, after != 0);
      include(positive, key, after > 0);
      include(negative, key, after < 0);
    }
  }

  private static void include(Set<SupplyKey> set, SupplyKey key, boolean belongs) {
    if (belongs) {
      set.add(key);
    } else {
      set.remove(key);
    }
  }

  /** Replaces the supply with the same key, if that is one of these. */
  void update(Supply supply) {
    if (supplies.containsKey(supply.key())) {
      put(supply);
    }
  }

  Supply get(SupplyKey key) {
    return requireNonNull(supplies.get(key));
  }

  NavigableSet<SupplyKey> all() {
    return all;
  }

  NavigableSet<SupplyKey> notZero() {
    return notZero;
  }

  NavigableSet<SupplyKey> positive() {
    return positive;
  }

  NavigableSet<SupplyKey> negative() {
    return negative;
  }

  long positiveTotal() {
    return positiveTotal;
  }

  /** The supplies that a change of their availability or provisional mark would alter. */
  List<SupplyKey> alteredBy(UnaryOperator<Supply> remark) {
    return byMarks.values().stream()
        .filter(keys -> !keys.isEmpty())
        .filter(keys -> {
          Supply sample = get(keys.iterator().next());
          return !remark.apply(sample).equals(sample);
        })
        .flatMap(Set::stream)
        .toList();
  }
}
