package org.tallyhouse.inventory.replay.item;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/**
 * The supplies of one item, indexed so that an adjustment which names its lot need not look at all
 * the others. Each index is built when it is first used.
 */
final class SupplyIndex {
  /** The attributes that tell apart supplies of the same {@link Kind}. */
  private static final Set<SupplyField> DETAILS =
      EnumSet.complementOf(EnumSet.range(SupplyField.ITEM_ID, SupplyField.PRODUCT_CLASS));

  /** All that {@link SupplyMatch} asks of the supplies that an adjustment does not match. */
  private record Kind(
      String organizationAndType, String unit, String productClass, boolean provisional) {
    static Kind of(Supply supply) {
      SupplyKey key = supply.key();
      return new Kind(
          key.organizationAndType(),
          key.text(SupplyField.UNIT_OF_MEASURE),
          key.text(SupplyField.PRODUCT_CLASS),
          supply.provisional() != null);
    }
  }

  /** The keys of the supplies, grouped by something that does not depend on their quantities. */
  private static final class Grouping<T> {
    private final Function<Supply, T> groupOf;
    private final Map<T, Set<SupplyKey>> groups = new HashMap<>();

    Grouping(Function<Supply, T> groupOf, Collection<Supply> supplies) {
      this.groupOf = groupOf;
      supplies.forEach(supply -> replace(null, supply));
    }

    void replace(@Nullable Supply former, @Nullable Supply supply) {
      if (former != null) {
        requireNonNull(groups.get(groupOf.apply(former))).remove(former.key());
      }
      if (supply != null) {
        groups.computeIfAbsent(groupOf.apply(supply), _ -> new LinkedHashSet<>()).add(supply.key());
      }
    }

    Set<SupplyKey> get(T group) {
      return groups.getOrDefault(group, Set.of());
    }

    Stream<SupplyKey> oneOfEach() {
      return groups.values().stream().flatMap(keys -> keys.stream().findFirst().stream());
    }
  }

  private final Map<SupplyKey, Supply> supplies = new HashMap<>();
  private final Set<SupplyKey> provisional = new LinkedHashSet<>();
  private final Map<SupplyField, Grouping<String>> byDetail = new EnumMap<>(SupplyField.class);
  private @Nullable Grouping<Kind> byKind;

  SupplyIndex(Collection<Supply> stored) {
    stored.forEach(supply -> set(supply.key(), supply));
  }

  Collection<Supply> all() {
    return supplies.values();
  }

  @Nullable Supply get(SupplyKey key) {
    return supplies.get(key);
  }

  /** Stores a supply or with null removes it, and returns it as it was. */
  @Nullable Supply set(SupplyKey key, @Nullable Supply supply) {
    Supply former = supply == null ? supplies.remove(key) : supplies.put(key, supply);
    if (altersMatching(former, supply)) {
      if (supply != null && supply.provisional() != null) {
        provisional.add(key);
      } else {
        provisional.remove(key);
      }
      byDetail.values().forEach(grouping -> grouping.replace(former, supply));
      if (byKind != null) {
        byKind.replace(former, supply);
      }
    }
    return former;
  }

  /** Whether a change adds a supply, removes it, or changes whether it is provisional. */
  static boolean altersMatching(@Nullable Supply former, @Nullable Supply supply) {
    return former == null
        || supply == null
        || (former.provisional() == null) != (supply.provisional() == null);
  }

  /**
   * Whether a stored supply is known not to be the only one of its kind. That is known only once an
   * adjustment has named a detail.
   */
  boolean hasOthersLike(Supply supply) {
    return byKind != null && byKind.get(Kind.of(supply)).size() > 1;
  }

  /**
   * Enough supplies to work out what an adjustment matches: all that have its details, and one of
   * each kind, from which its unit and class are chosen.
   */
  Collection<Supply> relevantTo(SupplyKey given) {
    Optional<SupplyField> detail = rarestDetail(given);
    if (detail.isEmpty()) {
      return all();
    }
    if (byKind == null) {
      byKind = new Grouping<>(Kind::of, all());
    }
    Set<SupplyKey> fitting = having(detail.get(), given.text(detail.get()));
    return suppliesOf(Stream.concat(fitting.stream(), byKind.oneOfEach()).distinct());
  }

  /** The provisional supplies, except some that contradict the counted ones in a detail. */
  List<Supply> provisionalLike(Set<SupplyKey> counted) {
    Stream<SupplyKey> keys = provisional.stream();
    if (counted.size() == 1 && !provisional.isEmpty()) {
      SupplyKey key = counted.iterator().next();
      keys =
          rarestDetail(key)
              .map(detail ->
                  Stream.concat(
                          having(detail, key.text(detail)).stream(), having(detail, "").stream())
                      .filter(provisional::contains))
              .orElse(keys);
    }
    return suppliesOf(keys);
  }

  /** Of the details that a key has, the one that the fewest supplies share. */
  private Optional<SupplyField> rarestDetail(SupplyKey key) {
    return DETAILS.stream()
        .filter(detail -> key.get(detail) != null)
        .min(Comparator.comparingInt(detail -> having(detail, key.text(detail)).size()));
  }

  private Set<SupplyKey> having(SupplyField detail, String value) {
    return byDetail
        .computeIfAbsent(detail, _ -> new Grouping<>(supply -> supply.key().text(detail), all()))
        .get(value);
  }

  private List<Supply> suppliesOf(Stream<SupplyKey> keys) {
    return keys.map(key -> requireNonNull(supplies.get(key))).toList();
  }
}
