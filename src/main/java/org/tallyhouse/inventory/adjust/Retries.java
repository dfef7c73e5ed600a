package org.tallyhouse.inventory.adjust;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.replay.AdjustmentBatch;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.memory.Allowance;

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
  static List<List<Booking>> earlierRows(
      StockWriter stock, Caller caller, List<Adjustment> lines, Allowance memory) {
    String id = requireNonNull(lines.getFirst().adjustmentId());
    List<List<Booking>> booked =
        byAdjustment(
            LedgerTable.find(
                stock,
                id,
                row -> {
                  if (row.role() != Booking.Role.FIRST) {
                    memory.spend(AdjustmentBatch.heapOfRow(row.key()), row.key().itemId());
                  }
                }));
    if (booked.isEmpty()) {
      return booked;
    }
    if (!booked.getFirst().getFirst().sent().user().equals(caller.senderName())) {
      throw conflict(lines.getFirst(), "by another user");
    }
    if (lines.size() != booked.size()) {
      throw otherContent(lines.getFirst());
    }
    return pair(lines, booked);
  }

  /** Finds each line's rows. Unchanged lines are looked up, so only the others need a search. */
  private static List<List<Booking>> pair(List<Adjustment> lines, List<List<Booking>> booked) {
    Map<String, Deque<List<Booking>>> byDigest = new LinkedHashMap<>();
    for (List<Booking> rows : booked) {
      byDigest
          .computeIfAbsent(
              requireNonNullElse(rows.getFirst().sent().digest(), ""), _ -> new ArrayDeque<>())
          .add(rows);
    }
    List<@Nullable List<Booking>> unchanged = new ArrayList<>();
    for (Adjustment line : lines) {
      Deque<List<Booking>> same = byDigest.get(line.digest());
      unchanged.add(same == null ? null : same.poll());
    }
    Map<String, List<List<Booking>>> rest =
        byDigest.values().stream()
            .flatMap(Deque::stream)
            .collect(Collectors.groupingBy(rows -> rows.getFirst().key().itemId()));
    List<List<Booking>> found = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Adjustment line = lines.get(i);
      List<Booking> rows = unchanged.get(i);
      found.add(rows != null ? rows : take(line, rest.getOrDefault(line.itemId(), List.of())));
    }
    return found;
  }

  private static List<Booking> take(Adjustment line, List<List<Booking>> ofItem) {
    for (int i = 0; i < ofItem.size(); i++) {
      if (line.repeats(ofItem.get(i).getFirst().sent())) {
        return ofItem.remove(i);
      }
    }
    throw otherContent(line);
  }

  private static Refusal otherContent(Adjustment line) {
    return conflict(line, "for an adjustment with other content");
  }

  private static List<List<Booking>> byAdjustment(List<Booking> rows) {
    List<List<Booking>> adjustments = new ArrayList<>();
    for (Booking row : rows) {
      if (row.role() == Booking.Role.FIRST) {
        adjustments.add(new ArrayList<>());
      }
      // A purge may have taken an adjustment's first row and not yet its others.
      if (!adjustments.isEmpty()) {
        adjustments.getLast().add(row);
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
