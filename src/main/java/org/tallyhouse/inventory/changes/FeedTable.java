package org.tallyhouse.inventory.changes;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * The feed's queries. It has no table of its own: its entries are the rows of the ledger and the
 * chunks of differences that have changed stock.
 */
final class FeedTable {
  /** With more nodes than this, it is quicker to read the rows of all and drop some. */
  private static final int FEW_NODES = 128;

  private static final String BOOKINGS =
      """
      SELECT booked_at, node_id, item_id, attributes, held, quantity, held_availability,
        availability, kind, row_role FROM adjustment\
      """;
  private static final String CHUNKS =
      "SELECT booked_at, node_id, load_id, chunk_no FROM difference_chunk";
  private static final String NODES_BOOKINGS = " FROM adjustment" + Where.using("adjustment_node");
  private static final String NODES_CHUNKS =
      " FROM difference_chunk" + Where.using("difference_chunk_node");
  private static final String IN_PERIOD = "WHERE node_id = ? AND booked_at > ? AND booked_at <= ?";
  private static final String HAS_CHANGED =
      " AND (held <> quantity OR COALESCE(held_availability, '') <> COALESCE(availability, ''))";

  /** What a node has booked at one time. */
  sealed interface Entry {
    Comparator<Entry> OLDEST_FIRST =
        Comparator.comparingLong(Entry::time).thenComparingInt(Entry::nodeId);

    long time();

    int nodeId();
  }

  /** A row of the ledger. One that a newer count had covered has changed nothing. */
  record Booked(long time, int nodeId, Supply before, Supply after, StockChange.Cause cause)
      implements Entry {}

  /** The address of a chunk of a load's differences. */
  record Chunk(long time, int nodeId, long loadId, int number) implements Entry {}

  private FeedTable() {}

  /**
   * The first entries from a time and node on, up to another time. They include all of some nodes'
   * entries in that range, and perhaps those of other nodes.
   */
  static List<Entry> oldest(
      Transaction tx, List<Integer> nodeIds, long time, int nodeId, long upTo, int rows) {
    Where where =
        new Where()
            .and("booked_at >= ?", time)
            .and("booked_at <= ?", upTo)
            .andBoth("(booked_at > ? OR node_id >= ?)", time, nodeId)
            .in("node_id", nodeIds.size() <= FEW_NODES ? nodeIds : List.of());
    String rest = where.sql() + "ORDER BY booked_at, node_id FETCH FIRST ? ROWS ONLY";
    Object[] parameters = Stream.concat(Stream.of(where.parameters()), Stream.of(rows)).toArray();

    List<Entry> entries = new ArrayList<>();
    tx.each(
        BOOKINGS + Where.using("adjustment_oldest") + rest,
        row -> entries.add(booked(row)),
        parameters);
    tx.each(
        CHUNKS + Where.using("difference_chunk_oldest") + rest,
        row -> entries.add(new Chunk(row.getLong(1), row.getInt(2), row.getLong(3), row.getInt(4))),
        parameters);
    return entries.stream().sorted(Entry.OLDEST_FIRST).limit(rows).toList();
  }

  private static Booked booked(ResultSet row) throws SQLException {
    SupplyKey key = SupplyKey.of(row.getString(3), row.getString(4));
    boolean isReplay = Booking.Role.REPLAY.name().equals(row.getString(10));
    return new Booked(
        row.getLong(1),
        row.getInt(2),
        new Supply(key, row.getLong(5), requireNonNullElse(row.getString(7), Supply.TRACK)),
        new Supply(key, row.getLong(6), requireNonNullElse(row.getString(8), Supply.TRACK)),
        isReplay ? StockChange.Cause.REPLAY : StockChange.Cause.valueOf(row.getString(9)));
  }

  /** The time of a node's first entry after one time and up to another, if it has one. */
  static OptionalLong first(Transaction tx, int nodeId, long after, long upTo) {
    return Stream.of(NODES_BOOKINGS, NODES_CHUNKS)
        .mapToLong(
            from -> tx.number("SELECT MIN(booked_at)" + from + IN_PERIOD, nodeId, after, upTo))
        .filter(time -> time > 0)
        .min();
  }

  /** How many changes a node has after one time and up to another. */
  static long count(Transaction tx, int nodeId, long after, long upTo) {
    return tx.number(
            "SELECT COUNT(*)" + NODES_BOOKINGS + IN_PERIOD + HAS_CHANGED, nodeId, after, upTo)
        + tx.number("SELECT SUM(changes)" + NODES_CHUNKS + IN_PERIOD, nodeId, after, upTo);
  }
}
