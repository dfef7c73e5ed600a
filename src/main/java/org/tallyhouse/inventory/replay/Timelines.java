package org.tallyhouse.inventory.replay;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.replay.item.Move;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.store.SupplyTable;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.AppliedCountTable;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.inventory.stock.timerule.CountTime;
import org.tallyhouse.inventory.stock.timerule.Coverage;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.memory.Allowance;

/** The timelines of some items of a locked ship node, read together and written together. */
public final class Timelines {
  /** How many items to read together at most. More would save little. */
  public static final int BATCH = 200;

  // The heap for each of these, with its places in the maps and indexes of a replay.
  private static final int SUPPLY_BYTES = 600;
  private static final int BOOKING_BYTES = 1200;
  private static final int MOVE_BYTES = 200;

  private final StockWriter stock;
  private final Allowance memory;
  private final Map<String, Timeline> timelines = new TreeMap<>();

  /** An event of one item. */
  private record ItemEvent(String itemId, long source) {}

  private Timelines(StockWriter stock, Allowance memory) {
    this.stock = stock;
    this.memory = memory;
  }

  /** Reads items for adjustments that are dated now, and so come after all other events. */
  static Timelines current(StockWriter stock, Set<String> itemIds, Allowance memory) {
    return new Timelines(stock, memory).with(itemIds, Map.of());
  }

  /** Reads items with all of their events from a time on. */
  static Timelines since(StockWriter stock, Set<String> itemIds, Instant from, Allowance memory) {
    List<AppliedCount> counts =
        AppliedCountTable.after(stock.tx(), stock.node(), CountTime.before(from));
    return since(stock, itemIds, from, counts, new Coverage(stock.tx()), memory);
  }

  /**
   * As above, but with the counts given, so that a load that is only being previewed can be among
   * them.
   */
  public static Timelines since(
      StockWriter stock,
      Set<String> itemIds,
      Instant from,
      List<AppliedCount> counts,
      Coverage coverage,
      Allowance memory) {
    Map<ItemEvent, List<Move>> moves = movesOfCounts(stock, itemIds, from, counts, memory);
    Map<String, List<Event>> events = new HashMap<>();

    for (String itemId : itemIds) {
      List<Event> ofItem = new ArrayList<>();
      memory.spend((long) counts.size() * MOVE_BYTES, itemId);
      counts.forEach(count -> ofItem.add(new CountEvent(count, coverage)));
      events.put(itemId, ofItem);
    }
    LedgerTable.forEachOfItems(
        stock.tx(),
        stock.node(),
        itemIds,
        from,
        booking -> {
          if (booking.role() == Booking.Role.FIRST && !booking.sent().adjustedAt().isBefore(from)) {
            String itemId = booking.key().itemId();
            memory.spend(BOOKING_BYTES + 3L * booking.key().bytes().length, itemId);
            Event event = new AdjustmentEvent(booking.sent(), booking.bookedAt());
            requireNonNull(events.get(itemId)).add(event);
            moves.put(
                new ItemEvent(itemId, event.sourceId()),
                Move.ofChange(booking.key(), booking.change()));
          }
        });
    // Where an event has a stored effect, that replaces what the history shows for it.
    if (events.values().stream().anyMatch(ofItem -> !ofItem.isEmpty())) {
      EffectTable.forEachOfItems(
          stock.tx(),
          stock.node(),
          itemIds,
          from,
          row -> {
            row.moves().forEach(move -> spend(memory, MOVE_BYTES, move.key()));
            moves.put(new ItemEvent(row.itemId(), row.source()), row.moves());
          });
    }
    events.forEach((itemId, ofItem) ->
        ofItem.forEach(event ->
            event.setStoredMoves(
                moves.getOrDefault(new ItemEvent(itemId, event.sourceId()), List.of()))));
    return new Timelines(stock, memory).with(itemIds, events);
  }

  private static Map<ItemEvent, List<Move>> movesOfCounts(
      StockWriter stock,
      Set<String> itemIds,
      Instant from,
      List<AppliedCount> counts,
      Allowance memory) {
    Map<ItemEvent, List<Move>> moves = new HashMap<>();
    if (!counts.isEmpty()) {
      DifferenceTable.forEachApplied(
          stock.tx(),
          stock.node(),
          from,
          counts.stream().map(AppliedCount::loadId).collect(Collectors.toSet()),
          itemIds,
          (loadId, difference) -> {
            spend(memory, MOVE_BYTES, difference.key());
            moves
                .computeIfAbsent(
                    new ItemEvent(difference.key().itemId(), loadId), _ -> new ArrayList<>())
                .add(Move.of(difference));
          });
    }
    return moves;
  }

  /** Counts an object and its key, of which the order of lots keeps a part once more. */
  private static void spend(Allowance memory, int bytes, SupplyKey key) {
    memory.spend(bytes + 2L * key.bytes().length, key.itemId());
  }

  private Timelines with(Set<String> itemIds, Map<String, List<Event>> events) {
    Map<String, List<Supply>> supplies = new HashMap<>();
    SupplyTable.forEachOfItems(
        stock.tx(),
        stock.node(),
        itemIds,
        supply -> {
          spend(memory, SUPPLY_BYTES, supply.key());
          supplies.computeIfAbsent(supply.key().itemId(), _ -> new ArrayList<>()).add(supply);
        });
    for (String itemId : itemIds) {
      timelines.put(
          itemId,
          new Timeline(
              itemId,
              supplies.getOrDefault(itemId, List.of()),
              events.getOrDefault(itemId, List.of()),
              stock.node().usualClass(),
              memory));
    }
    return this;
  }

  public Timeline of(String itemId) {
    return requireNonNull(timelines.get(itemId));
  }

  /**
   * Writes the supplies and effects that have changed. The timelines must not be used afterwards.
   */
  public void save() {
    stock.write(timelines.values().stream().flatMap(Timeline::unsavedChanges).toList());
    EffectTable.save(stock, timelines.values().stream().flatMap(Timeline::unsavedEffects).toList());
  }
}
