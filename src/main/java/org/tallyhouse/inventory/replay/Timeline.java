package org.tallyhouse.inventory.replay;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.replay.item.ItemStock;
import org.tallyhouse.inventory.replay.item.Move;
import org.tallyhouse.inventory.stock.store.SupplyChange;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.Allowance;

/**
 * One item's stock, with its counts and adjustments from some time on.
 *
 * <p>To insert an event that arrives late, the timeline undoes all later events, applies the new
 * one, and applies the later ones again. An event that arrives in order leaves nothing to undo. All
 * of this happens in memory, and {@link Timelines} stores the net result.
 */
public final class Timeline {
  /** The order in which to book dated adjustments, so that none of them is late for another. */
  public static final Comparator<Booking.Sent> ORDER =
      Comparator.comparing(Booking.Sent::adjustedAt)
          .thenComparing(Booking.Sent::kind)
          .thenComparing((one, other) ->
              one.kind() == Booking.Kind.ABSOLUTE
                  ? 0
                  : AdjustmentEvent.AT_ONE_TIME.compare(one, other));

  private static final Comparator<AdjustmentEvent> ADJUSTMENT_ORDER =
      Comparator.comparing(AdjustmentEvent::sent, ORDER).thenComparing(AdjustmentEvent::bookedAt);

  /**
   * The order in which events are replayed. Changes of the same time are ordered by their content,
   * so that the order of their arrival does not matter. Equal ones keep the order in which they
   * were booked, because each must be undone from the stock that it left.
   */
  private static final Comparator<Event> EVENT_ORDER =
      Comparator.comparing(Event::time)
          .thenComparing((one, other) ->
              one instanceof AdjustmentEvent first && other instanceof AdjustmentEvent second
                  ? ADJUSTMENT_ORDER.compare(first, second)
                  : 0);

  private static final int CANDIDATES_SHOWN = 20;

  private final String itemId;
  private final Map<SupplyKey, Supply> stored;
  private final ItemStock stock;
  private final List<Event> events;
  private final Allowance memory;

  Timeline(
      String itemId,
      List<Supply> supplies,
      List<Event> events,
      String usualClass,
      Allowance memory) {
    this.memory = memory;
    this.itemId = itemId;
    this.stored = byKey(supplies);
    this.stock = new ItemStock(supplies, usualClass);
    this.events = new ArrayList<>(events);
    this.events.sort(EVENT_ORDER);
  }

  /**
   * Inserts new adjustments with one replay. Refuses them if one is ambiguous.
   *
   * @param arrivals in the order of their times
   * @return what the history is to show for each
   */
  Map<AdjustmentEvent, List<NetChanges.Row>> adjust(List<AdjustmentEvent> arrivals) {
    int first = events.size();
    while (first > 0 && EVENT_ORDER.compare(events.get(first - 1), arrivals.getFirst()) > 0) {
      first--;
    }
    Map<SupplyKey, Supply> before = byKey(stock.supplies());
    undoFrom(first);
    events.addAll(arrivals);
    events.sort(EVENT_ORDER);
    Set<Event> isNew = Set.copyOf(arrivals);
    ReplayNotes notes = replayFrom(first, isNew);

    NetChanges changes = new NetChanges(before.values(), notes);
    for (int place = first; place < events.size(); place++) {
      if (events.get(place) instanceof AdjustmentEvent event && isNew.contains(event)) {
        if (!event.candidates().isEmpty()) {
          throw ambiguous(event.candidates());
        }
        changes.add(place, event);
      }
    }
    return changes.rows(
        changedKeys(before).stream()
            .map(key -> requireNonNullElse(stock.get(key), Supply.none(key)))
            .toList());
  }

  /**
   * Applies to the item a load that is being synced. The load's event must be in this timeline.
   *
   * @param planned the differences that the sync has found for the item. Of all other supplies, the
   *     load is taken to list what the stock held at its time.
   * @return the differences that this makes to today's stock, in the order of their keys
   */
  public List<Difference> count(long loadId, List<Difference> planned) {
    int place =
        IntStream.range(0, events.size())
            .filter(i -> events.get(i).sourceId() == loadId)
            .findAny()
            .orElseThrow();
    CountEvent event = (CountEvent) events.get(place);
    Map<SupplyKey, Supply> before = byKey(stock.supplies());
    undoFrom(place);
    event.correct(planned);
    List<Move> moves = event.applyTo(stock);
    ReplayNotes notes = replayFrom(place + 1, Set.of());

    Set<SupplyKey> own = moves.stream().map(Move::key).collect(Collectors.toSet());
    List<Difference> differences = new ArrayList<>();
    for (SupplyKey key : changedKeys(before)) {
      Supply listed = event.listed(key);
      Difference.Kind kind =
          listed != null || own.contains(key) ? Difference.Kind.COUNTED : Difference.Kind.REPLAY;
      differences.add(
          Difference.replayed(key, before.get(key), listed, stock.get(key), kind, notes.of(key)));
    }
    if (!differences.isEmpty() || !moves.equals(event.moves())) {
      event.setMoves(moves);
    }
    return differences.stream().filter(Difference::changes).toList();
  }

  private void undoFrom(int place) {
    for (int i = events.size() - 1; i >= place; i--) {
      events.get(i).undo(stock);
    }
  }

  /**
   * Applies the events from an index on, and notes those whose effect has changed.
   *
   * @param isNew the events that are applied for the first time
   */
  private ReplayNotes replayFrom(int first, Set<Event> isNew) {
    ReplayNotes notes = new ReplayNotes();
    for (int place = first; place < events.size(); place++) {
      Event event = events.get(place);
      List<Move> moves = event.applyTo(stock);
      if (isNew.contains(event)) {
        memory.spend(AdjustmentBatch.heapOfFurtherRows(moves, Move::key), itemId);
        event.setMoves(moves);
      } else if (!moves.equals(event.moves())) {
        notes.add(place, event, moves);
        event.setMoves(moves);
      }
    }
    return notes;
  }

  /** The supplies that are not as they were in an earlier state. */
  private Set<SupplyKey> changedKeys(Map<SupplyKey, Supply> before) {
    Set<SupplyKey> keys = new TreeSet<>();
    before.keySet().stream().filter(key -> stock.get(key) == null).forEach(keys::add);
    stock.supplies().stream()
        .filter(supply -> !supply.equals(before.get(supply.key())))
        .forEach(supply -> keys.add(supply.key()));
    return keys;
  }

  /** The supplies that now differ from their rows. */
  Stream<SupplyChange> unsavedChanges() {
    return changedKeys(stored).stream()
        .map(key -> new SupplyChange(stored.get(key), stock.get(key)));
  }

  Stream<EffectTable.Row> unsavedEffects() {
    return events.stream()
        .filter(Event::isUnsaved)
        .map(event ->
            new EffectTable.Row(itemId, event.time().countedAt(), event.sourceId(), event.moves()));
  }

  private static Map<SupplyKey, Supply> byKey(Collection<Supply> supplies) {
    Map<SupplyKey, Supply> byKey = new HashMap<>(2 * supplies.size());
    supplies.forEach(supply -> byKey.put(supply.key(), supply));
    return byKey;
  }

  private Refusal ambiguous(List<SupplyKey> candidates) {
    String cause =
        "Item %s is held in several units or classes, and none is the usual one. Give the UnitOfMeasure and the ProductClass."
            .formatted(itemId);
    Stream<String> named =
        candidates.stream().sorted().limit(CANDIDATES_SHOWN).map(key -> "Candidate: " + key);
    return Refusal.invalid(
        Stream.concat(Stream.of(cause), named)
            .map(text -> new Problem(itemId, null, null, text, null))
            .toList());
  }
}
