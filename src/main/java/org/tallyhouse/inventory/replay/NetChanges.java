package org.tallyhouse.inventory.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/**
 * Decides which change the history shows for each of the new adjustments in one replay. Together,
 * their rows must add up to what the replay has changed.
 *
 * <p>An adjustment normally shows its own change of a supply. But the replay may also have altered
 * what a later event does to that supply: a later count, for example, cancels the adjustment out.
 * The last new adjustment before that event then shows the net change, and the earlier ones show
 * none.
 */
final class NetChanges {
  /**
   * What the history shows of one supply for an adjustment.
   *
   * @param own whether the adjustment itself concerns the supply. Otherwise the supply changed only
   *     because a later event was replayed.
   */
  record Row(SupplyKey key, long held, long quantity, boolean own, @Nullable String note) {}

  /** A new adjustment, its index in the timeline, and the change that it shows of each supply. */
  private record Placed(int place, AdjustmentEvent event, Map<SupplyKey, Long> shown) {}

  private final Map<SupplyKey, Long> quantities = new HashMap<>();
  private final ReplayNotes notes;
  private final NavigableMap<Integer, Placed> adjustments = new TreeMap<>();

  /** For each supply, the last adjustment that shows it before its last altered event. */
  private final Map<SupplyKey, Placed> lastToShow = new HashMap<>();

  /** Starts from the item's supplies as they were before the replay. */
  NetChanges(Collection<Supply> before, ReplayNotes notes) {
    before.forEach(supply -> quantities.put(supply.key(), supply.quantity()));
    this.notes = notes;
  }

  /** Adds the next new adjustment, once the whole replay is done. */
  void add(int place, AdjustmentEvent event) {
    Map<SupplyKey, Long> shown = new LinkedHashMap<>();
    event.bookedOn().forEach(key -> shown.put(key, 0L));
    event
        .moves()
        .forEach(
            move -> shown.put(move.key(), notes.lastMoved(move.key()) > place ? 0 : move.change()));
    Placed placed = new Placed(place, event, shown);
    adjustments.put(place, placed);
    shown.keySet().stream()
        .filter(key -> place < notes.lastMoved(key))
        .forEach(key -> lastToShow.put(key, placed));
  }

  /**
   * The rows of each adjustment. They begin with the supplies that it went to, changed or not.
   *
   * @param net by how much the replay has changed each supply
   */
  Map<AdjustmentEvent, List<Row>> rows(Map<SupplyKey, Long> net) {
    Map<SupplyKey, Long> rest = new TreeMap<>(net);
    adjustments
        .values()
        .forEach(
            placed -> placed.shown().forEach((key, change) -> rest.merge(key, -change, Long::sum)));
    rest.values().removeIf(change -> change == 0);
    rest.forEach((key, change) -> adjustmentToShow(key).shown().merge(key, change, Long::sum));
    Map<AdjustmentEvent, List<Row>> rows = new HashMap<>();
    adjustments.values().forEach(placed -> rows.put(placed.event(), rows(placed)));
    return rows;
  }

  /**
   * The adjustment that shows the rest of a supply's net change. It is the last one before the last
   * event whose effect on the supply was altered, but one that was booked on the supply is
   * preferred.
   */
  private Placed adjustmentToShow(SupplyKey key) {
    return requireNonNullElseGet(
        lastToShow.get(key),
        () -> requireNonNull(adjustments.lowerEntry(notes.lastMoved(key))).getValue());
  }

  private List<Row> rows(Placed placed) {
    Set<SupplyKey> bookedOn = Set.copyOf(placed.event().bookedOn());
    Set<SupplyKey> moved = ReplayNotes.changes(placed.event().moves()).keySet();
    List<Row> rows = new ArrayList<>();
    placed
        .shown()
        .forEach(
            (key, change) -> {
              if (change != 0 || bookedOn.contains(key)) {
                long held = quantities.getOrDefault(key, 0L);
                quantities.put(key, held + change);
                boolean covered = moved.contains(key) && !bookedOn.contains(key);
                String note =
                    notes.lastMoved(key) > placed.place()
                        ? notes.of(key)
                        : covered ? "This was booked as given, and the count covers it." : null;
                rows.add(
                    new Row(key, held, held + change, covered || bookedOn.contains(key), note));
              }
            });
    return rows;
  }
}
