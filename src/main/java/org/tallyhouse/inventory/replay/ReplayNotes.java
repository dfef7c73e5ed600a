package org.tallyhouse.inventory.replay;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.replay.item.Move;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.Booking;

/**
 * Writes the history's notes for a replay. For each supply, they name the later events whose effect
 * on it is no longer what it was.
 */
final class ReplayNotes {
  private static final int MAX_SENTENCES = 3;

  private final Map<SupplyKey, List<String>> sentences = new HashMap<>();

  private final Map<SupplyKey, Integer> lastMoved = new HashMap<>();

  /**
   * Notes the supplies on which a later event now has another effect than before.
   *
   * @param place the event's place in its timeline
   */
  void add(int place, Event later, List<Move> replayed) {
    Map<SupplyKey, Long> before = changes(later.moves());
    Map<SupplyKey, Long> after = changes(replayed);
    Set<SupplyKey> keys = new HashSet<>(before.keySet());
    keys.addAll(after.keySet());
    for (SupplyKey key : keys) {
      long former = before.getOrDefault(key, 0L);
      long now = after.getOrDefault(key, 0L);
      List<String> ofSupply = sentences.computeIfAbsent(key, _ -> new ArrayList<>());
      if (former != now) {
        lastMoved.put(key, place);
      }
      if (former != now && ofSupply.size() <= MAX_SENTENCES) {
        ofSupply.add(
            ofSupply.size() == MAX_SENTENCES
                ? "Further later ones moved too."
                : sentence(later, former, now));
      }
    }
  }

  /** The place of the last event whose effect on a supply has changed, or -1. */
  int lastMoved(SupplyKey key) {
    return lastMoved.getOrDefault(key, -1);
  }

  static Map<SupplyKey, Long> changes(List<Move> moves) {
    return moves.stream().collect(Collectors.toMap(Move::key, Move::change, Long::sum));
  }

  private static String sentence(Event later, long former, long now) {
    Instant time = later.time().countedAt().truncatedTo(ChronoUnit.SECONDS);
    if (!(later instanceof AdjustmentEvent adjustment)) {
      return "The newer count of " + time + " covers this supply.";
    }
    String id = adjustment.sent().adjustmentId();
    return "The later %s%s of %s now changes this supply by %s instead of %s."
        .formatted(
            adjustment.sent().kind() == Booking.Kind.ABSOLUTE ? "ABSOLUTE" : "adjustment",
            id == null ? "" : " " + id,
            time,
            Quantities.text(now),
            Quantities.text(former));
  }

  @Nullable String of(SupplyKey key) {
    List<String> ofSupply = sentences.getOrDefault(key, List.of());
    return ofSupply.isEmpty() ? null : String.join(" ", ofSupply);
  }
}
