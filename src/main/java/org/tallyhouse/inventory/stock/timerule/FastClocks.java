package org.tallyhouse.inventory.stock.timerule;

import java.sql.ResultSet;
import java.sql.SQLException;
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
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * Dates what a sender's clock has put in the future. Nothing happens after it has arrived, so such
 * a time is taken as the arrival. That alone would lose the order of one clock's events, and would
 * date a file anew each time that it is sent. So each corrected time is remembered, and a later
 * arrival is fitted in among those that came before.
 */
public final class FastClocks {
  /** The item_id of a load, which can bear on any item. */
  private static final String ALL_ITEMS = "";

  /**
   * A time is not ordered against one that was this many times as far ahead: that is another clock.
   */
  private static final int OTHER_CLOCK = 10;

  /** Five minutes between two written times become three milliseconds. */
  private static final int SHRINKING = 100_000;

  private static final String SELECT = "SELECT written_at, taken_as FROM clamped_time";
  private static final String OF_NODE =
      SELECT
          + Where.using("clamped_time_node")
          + "WHERE ship_node = ? AND written_at >= ? AND written_at <= ?";
  private static final String OF_ITEM =
      SELECT
          + Where.using("clamped_time_item")
          + "WHERE ship_node = ? AND item_id = ? AND written_at >= ? AND written_at <= ?";
  private static final String INSERT =
      "INSERT INTO clamped_time (ship_node, item_id, written_at, taken_as) VALUES (?, ?, ?, ?)";

  /** A time as it was written and as it counts, both in microseconds. */
  private record Corrected(long written, long takenAs) {}

  private FastClocks() {}

  /** The time at which a load counts. One that is sent again keeps the time that it had. */
  public static Instant ofLoad(Transaction tx, String shipNode, Instant written, Instant arrival) {
    List<Corrected> same =
        tx.list(OF_ITEM, FastClocks::read, shipNode, ALL_ITEMS, written, written);
    if (!same.isEmpty()) {
      return Micros.toInstant(same.get(0).takenAs());
    }
    if (!written.isAfter(arrival)) {
      return written;
    }
    List<Corrected> others =
        tx.list(OF_NODE, FastClocks::read, shipNode, arrival, written.plus(TimeLimits.AHEAD));
    return remember(tx, shipNode, ALL_ITEMS, written, fit(written, arrival, others));
  }

  /** The time at which an adjustment of an item counts. */
  public static Instant ofAdjustment(
      Transaction tx, ShipNode node, SupplyKey key, Instant written, Instant arrival) {
    if (!written.isAfter(arrival)) {
      return written;
    }
    Instant until = written.plus(TimeLimits.AHEAD);
    List<Corrected> others =
        tx.list(OF_ITEM, FastClocks::read, node.name(), ALL_ITEMS, arrival, until);
    if (!others.isEmpty()) {
      Set<Long> unrelated = loadsOfOtherItems(tx, node, key, arrival.minus(TimeLimits.AHEAD));
      others.removeIf(load -> unrelated.contains(load.takenAs()));
    }
    others.addAll(tx.list(OF_ITEM, FastClocks::read, node.name(), key.itemId(), arrival, until));
    return remember(tx, node.name(), key.itemId(), written, fit(written, arrival, others));
  }

  /** The times since another at which only loads that leave an item alone have been applied. */
  private static Set<Long> loadsOfOtherItems(
      Transaction tx, ShipNode node, SupplyKey key, Instant since) {
    List<SupplyKey> keys = new ArrayList<>(List.of(key));
    SupplyTable.forEachOfItems(tx, node, List.of(key.itemId()), supply -> keys.add(supply.key()));
    CoverageTable coverage = new CoverageTable(tx);
    Map<Long, Boolean> covering = new HashMap<>();
    for (AppliedCount count : AppliedCountTable.after(tx, node, CountTime.before(since))) {
      boolean covers = keys.stream().anyMatch(one -> coverage.covers(count, one));
      covering.merge(Micros.of(count.time().countedAt()), covers, Boolean::logicalOr);
    }
    covering.values().removeIf(Boolean::booleanValue);
    return covering.keySet();
  }

  /**
   * The arrival, unless the same clock has already dated something later: then just before that.
   */
  private static Instant fit(Instant writtenTime, Instant arrival, List<Corrected> others) {
    long written = Micros.of(writtenTime);
    long lead = written - Micros.of(arrival);
    Corrected next =
        others.stream()
            .filter(
                other ->
                    other.written() >= written
                        && other.written() - other.takenAs() <= lead * OTHER_CLOCK)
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
        Math.min((next.written() - written) / SHRINKING + 1, (next.takenAs() - previous) / 2);
    return Micros.toInstant(next.takenAs() - gap);
  }

  private static Instant remember(
      Transaction tx, String shipNode, String itemId, Instant written, Instant takenAs) {
    tx.update(INSERT, shipNode, itemId, written, takenAs);
    return takenAs;
  }

  /** Forgets up to about so many of a node's times from before another, and returns how many. */
  public static int deleteBefore(Transaction tx, String shipNode, Instant time, int rows) {
    List<Corrected> old =
        tx.list(OF_NODE + Where.first(rows), FastClocks::read, shipNode, Instant.EPOCH, time);
    String delete = "DELETE FROM clamped_time WHERE ship_node = ? AND written_at = ?";
    return tx.batch(delete, old, one -> Transaction.values(shipNode, one.written())).length;
  }

  private static Corrected read(ResultSet row) throws SQLException {
    return new Corrected(row.getLong(1), row.getLong(2));
  }
}
