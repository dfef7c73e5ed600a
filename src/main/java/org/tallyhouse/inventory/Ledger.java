package org.tallyhouse.inventory;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * The table of adjustments. None is booked before the time that it is dated, so those that matter
 * to a count are among the ones booked since that count was taken.
 */
public final class Ledger {
  private static final String COLUMNS =
      """
      node_id, booked_at, adjusted_at, kind, item_id, attributes, given, held, quantity, user_name,
      reason_code, reason_text, adjustment_id, digest""";
  private static final String SELECT = "SELECT " + COLUMNS + " FROM adjustment";
  private static final String INSERT =
      "INSERT INTO adjustment (" + COLUMNS + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
  private static final String BY_ID =
      SELECT + Where.using("adjustment_given_id") + "WHERE adjustment_id = ? AND node_id = ?";
  private static final String OF_SUPPLY =
      SELECT
          + Where.using("adjustment_item")
          + "WHERE node_id = ? AND item_id = ? AND booked_at >= ? AND attributes = ?";
  private static final String IN_PERIOD =
      Where.using("adjustment_node") + "WHERE node_id = ? AND booked_at > ? AND booked_at <= ?";

  /** Later than any booking. */
  public static final Instant END = Instant.parse("9999-01-01T00:00:00Z");

  private Ledger() {}

  public static void add(NodeStock stock, Booking b) {
    stock
        .tx()
        .update(
            INSERT,
            b.nodeId(),
            b.bookedAt(),
            b.adjustedAt(),
            b.kind(),
            b.key().itemId(),
            b.key().attributes(),
            b.given(),
            b.held(),
            b.quantity(),
            b.user(),
            b.reasonCode(),
            b.reasonText(),
            b.adjustmentId(),
            b.digest());
  }

  public static Optional<Booking> find(NodeStock stock, String adjustmentId) {
    return stock.tx().one(BY_ID, Ledger::read, adjustmentId, stock.node().id());
  }

  /**
   * What a supply's adjustments add to a count of it, or nothing if one of them is a newer count.
   */
  public static OptionalLong addedSince(NodeStock stock, SupplyKey key, CountTime count) {
    List<Booking> bookings =
        stock
            .tx()
            .list(
                OF_SUPPLY,
                Ledger::read,
                stock.node().id(),
                key.itemId(),
                count.countedAt(),
                key.attributes());
    return bookings.stream().anyMatch(booking -> booking.replaces(count))
        ? OptionalLong.empty()
        : OptionalLong.of(bookings.stream().mapToLong(booking -> booking.addsTo(count)).sum());
  }

  /** Streams what a node booked after one time and up to another. */
  public static void forEach(
      Transaction tx, ShipNode node, Instant after, Instant upTo, Consumer<Booking> consumer) {
    tx.each(SELECT + IN_PERIOD, row -> consumer.accept(read(row)), node.id(), after, upTo);
  }

  public static long count(Transaction tx, ShipNode node, Instant after, Instant upTo) {
    return tx.number("SELECT COUNT(*) FROM adjustment" + IN_PERIOD, node.id(), after, upTo);
  }

  /** Bookings that meet conditions, newest first, through an index that has that order. */
  public static List<Booking> newest(Transaction tx, String index, Where where, int rows) {
    String sql =
        SELECT + Where.using(index) + where.sql() + "ORDER BY booked_at DESC, node_id DESC";
    return tx.list(sql + Where.first(rows), Ledger::read, where.parameters());
  }

  /** Deletes up to so many of a node's bookings from before a time, and returns how many. */
  public static int deleteBefore(NodeStock stock, Instant time, int rows) {
    int nodeId = stock.node().id();
    List<Long> times =
        stock
            .tx()
            .list(
                "SELECT booked_at FROM adjustment" + IN_PERIOD + Where.first(rows),
                row -> row.getLong(1),
                nodeId,
                Instant.EPOCH,
                time.minus(1, ChronoUnit.MICROS));
    String delete = "DELETE FROM adjustment WHERE node_id = ? AND booked_at = ?";
    return stock.tx().batch(delete, times, bookedAt -> Transaction.values(nodeId, bookedAt)).length;
  }

  private static Booking read(ResultSet row) throws SQLException {
    return new Booking(
        row.getInt(1),
        Micros.toInstant(row.getLong(2)),
        Micros.toInstant(row.getLong(3)),
        Booking.Kind.valueOf(row.getString(4)),
        SupplyKey.of(row.getString(5), row.getString(6)),
        row.getLong(7),
        row.getLong(8),
        row.getLong(9),
        row.getString(10),
        row.getString(11),
        row.getString(12),
        row.getString(13),
        row.getString(14));
  }
}
