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
  record Row(
      SupplyKey key,
      long held,
      long quantity,
      String heldAvailability,
      String availability,
      boolean own,
      @Nullable String note) {}

  /**
   * A new adjustment and its index in the timeline.
   *
   * @param shown the change that it shows of each supply
   * @param shownAvailability the new AvailabilityType of those supplies whose switch it shows
   */
  private record Placed(
      int place,
      AdjustmentEvent event,
      Map<SupplyKey, Long> shown,
      Map<SupplyKey, String> shownAvailability) {}

  private final Map<SupplyKey, Long> quantities = new HashMap<>();
  private final Map<SupplyKey, String> availabilities = new HashMap<>();
  private final ReplayNotes notes;
  private final NavigableMap<Integer, Placed> adjustments = new TreeMap<>();

  /** For each supply, the last adjustment that shows it before its last altered event. */
  private final Map<SupplyKey, Placed> lastToShow = new HashMap<>();

  /** For each supply, the last adjustment that named an AvailabilityType and altered it. */
  private final Map<SupplyKey, Placed> lastToSwitch = new HashMap<>();

  /** Starts from the item's supplies as they were before the replay. */
  NetChanges(Collection<Supply> before, ReplayNotes notes) {
    for (Supply supply : before) {
      quantities.put(supply.key(), supply.quantity());
      availabilities.put(supply.key(), supply.availability());
    }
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
    Placed placed = new Placed(place, event, shown, new HashMap<>());
    adjustments.put(place, placed);
    shown.keySet().stream()
        .filter(key -> place < notes.lastMoved(key))
        .forEach(key -> lastToShow.put(key, placed));
    if (event.sent().availability() != null) {
      event.moves().forEach(move -> lastToSwitch.put(move.key(), placed));
    }
  }

  /**
   * The rows of each adjustment. They begin with the supplies that it went to, changed or not.
   *
   * @param changed the supplies that the replay has changed, as they are now
   */
  Map<AdjustmentEvent, List<Row>> rows(List<Supply> changed) {
    Map<SupplyKey, Long> rest = new TreeMap<>();
    for (Supply supply : changed) {
      SupplyKey key = supply.key();
      rest.put(key, supply.quantity() - quantities.getOrDefault(key, 0L));
      if (!supply.availability().equals(availability(key))) {
        Placed placed = lastToSwitch.getOrDefault(key, adjustments.lastEntry().getValue());
        placed.shown().putIfAbsent(key, 0L);
        placed.shownAvailability().put(key, supply.availability());
      }
    }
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
    for (Map.Entry<SupplyKey, Long> shown : placed.shown().entrySet()) {
      SupplyKey key = shown.getKey();
      long change = shown.getValue();
      if (change != 0 || bookedOn.contains(key) || placed.shownAvailability().containsKey(key)) {
        long held = quantities.getOrDefault(key, 0L);
        String heldAvailability = availability(key);
        String availability = placed.shownAvailability().getOrDefault(key, heldAvailability);
        quantities.put(key, held + change);
        availabilities.put(key, availability);

        boolean covered = change != 0 && moved.contains(key) && !bookedOn.contains(key);
        String note =
            notes.lastMoved(key) > placed.place()
                ? notes.of(key)
                : covered ? "This was booked as given, and the count covers it." : null;
        boolean own = moved.contains(key) || bookedOn.contains(key);
        rows.add(new Row(key, held, held + change, heldAvailability, availability, own, note));
      }
    }
    return rows;
  }

  private String availability(SupplyKey key) {
    return availabilities.getOrDefault(key, Supply.TRACK);
  }
}
