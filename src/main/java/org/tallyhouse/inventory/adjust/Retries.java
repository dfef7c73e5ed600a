package org.tallyhouse.inventory.adjust;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.Refusal;

/** Recognizes an adjustment that is sent again, by its AdjustmentID. */
final class Retries {
  private Retries() {}

  /**
   * The rows that were booked earlier for each of some lines, or an empty list if their id is new.
   * It refuses an id that was used by another user, or for other lines. The order of the lines does
   * not matter.
   *
   * @param lines all lines of a request that one id names
   */
  static List<List<Booking>> earlierRows(StockWriter stock, Caller caller, List<Adjustment> lines) {
    String id = requireNonNull(lines.get(0).adjustmentId());
    List<List<Booking>> booked = byAdjustment(LedgerTable.find(stock, id));
    if (booked.isEmpty()) {
      return booked;
    }
    if (!booked.get(0).get(0).sent().user().equals(caller.name())) {
      throw conflict(lines.get(0), "by another user");
    }
    Map<String, List<List<Booking>>> byItem =
        booked.stream().collect(Collectors.groupingBy(rows -> rows.get(0).key().itemId()));
    List<List<Booking>> found = new ArrayList<>();
    for (Adjustment line : lines) {
      List<List<Booking>> ofItem = byItem.getOrDefault(line.itemId(), new ArrayList<>());
      IntStream.range(0, ofItem.size())
          .filter(i -> line.repeats(ofItem.get(i).get(0).sent()))
          .findFirst()
          .ifPresent(i -> found.add(ofItem.remove(i)));
    }
    if (found.size() != lines.size() || found.size() != booked.size()) {
      throw conflict(lines.get(0), "for an adjustment with other content");
    }
    return found;
  }

  private static List<List<Booking>> byAdjustment(List<Booking> rows) {
    List<List<Booking>> adjustments = new ArrayList<>();
    for (Booking row : rows) {
      if (row.role() == Booking.Role.FIRST) {
        adjustments.add(new ArrayList<>());
      }
      // A purge may have taken an adjustment's first row and not yet its others.
      if (!adjustments.isEmpty()) {
        adjustments.get(adjustments.size() - 1).add(row);
      }
    }
    return adjustments;
  }

  private static Refusal conflict(Adjustment line, String how) {
    return Refusal.conflict(
        "AdjustmentID \"%s\" has been used at ship node %s %s."
            .formatted(line.adjustmentId(), line.shipNode(), how));
  }
}
