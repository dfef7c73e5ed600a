package org.tallyhouse.inventory.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.replay.item.Move;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.memory.Allowance;

/** Books some adjustments of a locked ship node together, with one replay for each item. */
public final class AdjustmentBatch {
  /** A row of the ledger, with its move, its note and its part of the reply. */
  private static final int ROW_BYTES = 2500;

  private final StockWriter stock;
  private final Allowance memory;
  private final List<AdjustmentEvent> events = new ArrayList<>();
  private @Nullable Instant earliest;

  public AdjustmentBatch(StockWriter stock, Allowance memory) {
    this.stock = stock;
    this.memory = memory;
  }

  /** The heap for all but the first of an adjustment's rows. The request has reserved that one. */
  public static <T> long heapOfFurtherRows(List<T> rows, Function<T, SupplyKey> key) {
    return rows.stream().skip(1).mapToLong(row -> heapOfRow(key.apply(row))).sum();
  }

  public static long heapOfRow(SupplyKey key) {
    return ROW_BYTES + 3L * key.bytes().length;
  }

  /** Adds an adjustment that has an AdjustedAt. These must be added in {@link Timeline#ORDER}. */
  public void addDated(Booking.Sent sent, Instant now) {
    earliest = requireNonNullElse(earliest, sent.adjustedAt());
    events.add(new AdjustmentEvent(sent, stock.nextBookingTime(now)));
  }

  /**
   * Adds an adjustment with no AdjustedAt, which is dated at its booking time. These must be added
   * after all others.
   */
  public void addUndated(Function<Instant, Booking.Sent> datedAt, Instant now) {
    Instant time = stock.nextBookingTime(now);
    events.add(new AdjustmentEvent(datedAt.apply(time), time));
  }

  /** Writes the stock and the ledger, and returns the rows of each adjustment in turn. */
  public List<List<Booking>> book() {
    if (events.isEmpty()) {
      return List.of();
    }
    Map<String, List<AdjustmentEvent>> byItem =
        events.stream()
            .collect(Collectors.groupingBy(event -> event.sent().pattern().key().itemId()));
    Timelines timelines =
        earliest == null
            ? Timelines.current(stock, byItem.keySet(), memory)
            : Timelines.since(stock, byItem.keySet(), earliest, memory);
    Map<AdjustmentEvent, List<NetChanges.Row>> changes = new HashMap<>();
    byItem.forEach((itemId, ofItem) -> changes.putAll(timelines.of(itemId).adjust(ofItem)));
    List<List<Booking>> rows =
        events.stream().map(event -> rows(event, requireNonNull(changes.get(event)))).toList();
    timelines.save();
    LedgerTable.add(stock, rows.stream().flatMap(List::stream).toList());
    return rows;
  }

  /**
   * Makes an adjustment's rows of the ledger. They get their booking times only now, so that they
   * follow each other with no other adjustment's rows between them.
   */
  private List<Booking> rows(AdjustmentEvent event, List<NetChanges.Row> changes) {
    List<Booking> rows = new ArrayList<>();
    for (NetChanges.Row change : changes) {
      Booking.Role further = change.own() ? Booking.Role.FURTHER : Booking.Role.REPLAY;
      rows.add(
          new Booking(
              stock.node().id(),
              stock.nextBookingTime(event.bookedAt()),
              rows.isEmpty() ? Booking.Role.FIRST : further,
              event.sent(),
              change.key(),
              change.held(),
              change.quantity(),
              change.heldAvailability(),
              change.availability(),
              change.note()));
    }
    Booking first = rows.getFirst();
    event.setBookedAt(first.bookedAt());
    if (rows.size() == 1 && event.moves().equals(Move.ofChange(first.key(), first.change()))) {
      // This one row shows all that the adjustment did, so it needs no row in the EffectTable.
      event.setStoredMoves(event.moves());
    }
    return rows;
  }
}
