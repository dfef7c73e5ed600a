package org.tallyhouse.inventory.replay.item;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.Provisional;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.supply.SupplyPattern;
import org.tallyhouse.inventory.stock.timerule.Booking;

/** The supplies of one item at one ship node, and what a count or an adjustment does to them. */
public final class ItemStock {
  private static final SupplyField UNIT = SupplyField.UNIT_OF_MEASURE;
  private static final SupplyField CLASS = SupplyField.PRODUCT_CLASS;

  /**
   * Where an adjustment has gone.
   *
   * @param supplies those that it was booked on, oldest first; there is at least one
   * @param candidates empty unless it was ambiguous. Then these are the supplies that it could
   *     mean.
   */
  public record Placement(List<SupplyKey> supplies, List<SupplyKey> candidates) {}

  private final SupplyIndex supplies;
  private final String usualClass;
  private final MatchCache matches;

  /**
   * The supplies that the current event has written, as they were before it. Null stands for one
   * that did not exist.
   */
  private final Map<SupplyKey, @Nullable Supply> before = new TreeMap<>();

  public ItemStock(Collection<Supply> stored, String usualClass) {
    this.supplies = new SupplyIndex(stored);
    this.usualClass = usualClass;
    this.matches = new MatchCache(supplies, usualClass);
  }

  public Collection<Supply> supplies() {
    return supplies.all();
  }

  public @Nullable Supply get(SupplyKey key) {
    return supplies.get(key);
  }

  /**
   * Applies a load.
   *
   * @param covers whether the load covers a supply that it does not list
   */
  public void count(Collection<Supply> listed, Predicate<SupplyKey> covers) {
    Set<SupplyKey> keys = new HashSet<>();
    Set<SupplyKey> orderLines = new HashSet<>();
    for (Supply supply : listed) {
      put(supply);
      keys.add(supply.key());
      Optional.ofNullable(supply.key().orderLine()).ifPresent(orderLines::add);
    }
    for (Supply supply : List.copyOf(supplies.all())) {
      SupplyKey key = supply.key();
      if (!keys.contains(key) && (covers.test(key) || orderLines.contains(key.orderLine()))) {
        write(key, supply.provisional() == null ? Supply.none(key) : null);
      }
    }
    removeProvisionalCoveredBy(keys);
  }

  /**
   * Applies an adjustment to the supplies that it matches.
   *
   * <p>An ambiguous one is booked on its key as given. The caller refuses a new adjustment that is
   * ambiguous, so this lasts only for one that is replayed after a late arrival has given the item
   * a second unit or class.
   */
  public Placement adjust(Booking.Sent sent) {
    Provisional open = openAttributes(sent.pattern());
    MatchedLots match = matches.get(sent.pattern());
    Lots lots = match.lots().orElseGet(() -> asGiven(match.key(), open));
    boolean counts = sent.kind() == Booking.Kind.ABSOLUTE;
    Map<SupplyKey, Long> quantities = Allocation.of(lots, sent.given(), counts);

    UnaryOperator<Supply> remark =
        supply ->
            new Supply(
                supply.key(),
                supply.quantity(),
                requireNonNullElse(sent.availability(), supply.availability()),
                supply.provisional() == null ? null : supply.provisional().and(open));
    for (SupplyKey key : lots.alteredBy(remark)) {
      if (!quantities.containsKey(key)) {
        put(remark.apply(lots.get(key)));
      }
    }
    quantities.forEach((key, quantity) -> put(remark.apply(lots.get(key)).withQuantity(quantity)));
    if (counts) {
      removeProvisionalCoveredBy(lots.all());
    }
    return new Placement(List.copyOf(quantities.keySet()), match.candidates());
  }

  /** The one supply of a key, which is provisional if it is new. */
  private Lots asGiven(SupplyKey key, Provisional open) {
    Lots one = new Lots(Comparator.naturalOrder());
    one.put(requireNonNullElse(supplies.get(key), new Supply(key, 0, Supply.TRACK, open)));
    return one;
  }

  private static Provisional openAttributes(SupplyPattern pattern) {
    return new Provisional(
        !pattern.exact(), !pattern.hasUnit(), !pattern.exact() && pattern.key().get(CLASS) == null);
  }

  /** Removes each provisional supply whose goods have now been counted under another key. */
  private void removeProvisionalCoveredBy(Set<SupplyKey> counted) {
    for (Supply supply : supplies.provisionalLike(counted)) {
      Provisional open = supply.provisional();
      if (open != null
          && open.anyLot()
          && !counted.contains(supply.key())
          && (wouldMatch(supply.key(), open, counted) || wasSoldFrom(supply, counted))) {
        write(supply.key(), null);
      }
    }
  }

  /**
   * Whether the adjustments that made a provisional supply would have gone to one of the counted
   * supplies, had that been known.
   */
  private boolean wouldMatch(SupplyKey key, Provisional open, Set<SupplyKey> counted) {
    List<SupplyKey> fitting = counted.stream().filter(SupplyMatch.otherAttributesOf(key)).toList();
    if (fitting.isEmpty()) {
      return false;
    }
    if (fitting.stream().anyMatch(other -> same(UNIT, key, other) && same(CLASS, key, other))) {
      return true;
    }
    // The unit and the class were chosen before the count was known, so they are chosen again.
    List<Supply> certain =
        supplies.all().stream()
            .filter(supply -> supply.provisional() == null || counted.contains(supply.key()))
            .toList();
    SupplyKey given = open.anyClass() ? key.with(CLASS, "") : key;
    return Stream.of(Set.<SupplyField>of(), Set.of(CLASS))
        .map(blank -> new SupplyPattern(given, !open.anyUnit(), blank, false))
        .flatMap(pattern -> SupplyMatch.of(pattern, certain, usualClass).supplies().stream())
        .anyMatch(other -> fitting.contains(other) && (open.anyClass() || same(CLASS, key, other)));
  }

  /**
   * Whether a provisional supply is below zero only because a till named more than the count does,
   * such as a lot or the usual class. The goods were then sold from the supply that is counted.
   */
  private boolean wasSoldFrom(Supply provisional, Set<SupplyKey> counted) {
    SupplyKey key = provisional.key();
    boolean ofUsualClass = key.text(CLASS).equals(usualClass);
    return provisional.quantity() < 0
        && counted.stream()
            .filter(other -> same(UNIT, key, other))
            .filter(other -> same(CLASS, key, other) || (ofUsualClass && other.get(CLASS) == null))
            .anyMatch(other -> SupplyMatch.otherAttributesOf(other).test(key));
  }

  static boolean same(SupplyField field, SupplyKey one, SupplyKey other) {
    return one.text(field).equals(other.text(field));
  }

  public void undo(List<Move> moves) {
    for (int i = moves.size() - 1; i >= 0; i--) {
      Move move = moves.get(i);
      set(move.key(), move.undo(supplies.get(move.key())));
    }
  }

  private void put(Supply supply) {
    write(supply.key(), supply);
  }

  private void write(SupplyKey key, @Nullable Supply supply) {
    Supply former = set(key, supply);
    if (!before.containsKey(key)) {
      before.put(key, former);
    }
  }

  /** Stores a supply or with null removes it, and returns it as it was. */
  private @Nullable Supply set(SupplyKey key, @Nullable Supply supply) {
    Supply former = supplies.set(key, supply);
    if (former == null && supply != null && supplies.hasOthersLike(supply)) {
      matches.addLot(supply);
    } else if (supply == null || SupplyIndex.altersMatching(former, supply)) {
      matches.clear();
    } else {
      matches.update(supply);
    }
    return former;
  }

  /** What has changed since the last call, in the order of keys. */
  public List<Move> takeMoves() {
    List<Move> moves = new ArrayList<>();
    before.forEach((key, former) -> {
      if (!Objects.equals(former, supplies.get(key))) {
        moves.add(Move.between(key, former, supplies.get(key)));
      }
    });
    before.clear();
    return moves;
  }
}
