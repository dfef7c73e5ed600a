package org.tallyhouse.inventory.stock.timerule;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.inventory.stock.store.SupplyTable;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.ClampedTimeTable.Corrected;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;

/**
 * Corrects the times that a sender's fast clock has put in the future.
 *
 * <p>Nothing can happen after it has arrived, so such a time is replaced by the time of arrival.
 * That alone would lose the order of one clock's events if they arrive out of order, and would give
 * a file a new time whenever it is sent again. So each correction is stored, and an event that
 * arrives later is placed among the stored ones by its written time.
 */
public final class FastClocks {
  /** What is stored as the item of a load, since a load can concern any item. */
  private static final String ALL_ITEMS = "";

  /**
   * If an earlier time was more than this many times as far ahead as a new one, it is taken to be
   * from another clock, and the two are not put in order.
   */
  private static final int OTHER_CLOCK_FACTOR = 10;

  /**
   * The gap between two written times is divided by this when one is placed before the other. Five
   * minutes become three milliseconds, so the result stays close to the arrival.
   */
  private static final int GAP_DIVISOR = 100_000;

  private FastClocks() {}

  /** The time at which a load counts. One that is sent again keeps the time that it had. */
  public static Instant ofLoad(Transaction tx, String shipNode, Instant written, Instant arrival) {
    List<Corrected> same = ClampedTimeTable.ofItem(tx, shipNode, ALL_ITEMS, written, written);
    if (!same.isEmpty()) {
      return Micros.toInstant(same.getFirst().takenAs());
    }
    if (!written.isAfter(arrival)) {
      return written;
    }
    List<Corrected> others =
        ClampedTimeTable.ofNode(tx, shipNode, arrival, written.plus(TimeLimits.AHEAD));
    return remember(tx, shipNode, ALL_ITEMS, written, correct(written, arrival, others));
  }

  /** The time at which an adjustment of an item counts. */
  public static Instant ofAdjustment(
      Transaction tx, ShipNode node, SupplyKey key, Instant written, Instant arrival) {
    if (!written.isAfter(arrival)) {
      return written;
    }
    Instant until = written.plus(TimeLimits.AHEAD);
    List<Corrected> others = ClampedTimeTable.ofItem(tx, node.name(), ALL_ITEMS, arrival, until);
    if (!others.isEmpty()) {
      Set<Long> unrelated = loadsOfOtherItems(tx, node, key, arrival.minus(TimeLimits.AHEAD));
      others.removeIf(load -> unrelated.contains(load.takenAs()));
    }
    others.addAll(ClampedTimeTable.ofItem(tx, node.name(), key.itemId(), arrival, until));
    return remember(tx, node.name(), key.itemId(), written, correct(written, arrival, others));
  }

  /**
   * The times of those loads since a time that do not cover an item. An adjustment of the item need
   * not be ordered against them.
   */
  private static Set<Long> loadsOfOtherItems(
      Transaction tx, ShipNode node, SupplyKey key, Instant since) {
    List<SupplyKey> keys = new ArrayList<>(List.of(key));
    SupplyTable.forEachOfItems(tx, node, List.of(key.itemId()), supply -> keys.add(supply.key()));
    Coverage coverage = new Coverage(tx);
    Map<Long, Boolean> covering = new HashMap<>();
    for (AppliedCount count : AppliedCountTable.after(tx, node, CountTime.before(since))) {
      boolean covers = keys.stream().anyMatch(one -> coverage.covers(count, one));
      covering.merge(Micros.of(count.time().countedAt()), covers, Boolean::logicalOr);
    }
    covering.values().removeIf(Boolean::booleanValue);
    return covering.keySet();
  }

  /**
   * The time to use for a written time that is ahead. It is the arrival, unless an event that the
   * same clock dated later has arrived first. Then it is just before that event's corrected time,
   * and after that of any event which the clock dated earlier.
   */
  private static Instant correct(Instant writtenTime, Instant arrival, List<Corrected> others) {
    long written = Micros.of(writtenTime);
    long lead = written - Micros.of(arrival);
    Corrected next =
        others.stream()
            .filter(other ->
                other.written() >= written
                    && other.written() - other.takenAs() <= lead * OTHER_CLOCK_FACTOR)
            .min(Comparator.comparingLong(Corrected::takenAs))
            .orElse(null);
    if (next == null || next.takenAs() > Micros.of(arrival)) {
      return arrival;
    }
    if (next.written() == written) {
      return Micros.toInstant(next.takenAs());
    }
    long previous =
        others.stream()
            .filter(other -> other.written() < written && other.takenAs() < next.takenAs())
            .mapToLong(Corrected::takenAs)
            .max()
            .orElse(0);
    long gap =
        Math.min((next.written() - written) / GAP_DIVISOR + 1, (next.takenAs() - previous) / 2);
    return Micros.toInstant(next.takenAs() - gap);
  }

  private static Instant remember(
      Transaction tx, String shipNode, String itemId, Instant written, Instant takenAs) {
    ClampedTimeTable.insert(tx, shipNode, itemId, written, takenAs);
    return takenAs;
  }
}
