package org.tallyhouse.inventory.stock.timerule;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.supply.SupplyPattern;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.InList;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * The table adjustment, which is the ledger of all adjustments.
 *
 * <p>No adjustment is booked before the time that it is dated. So those that are later than a count
 * are found among the rows booked since the count was taken, and no index on their dates is needed.
 */
public final class LedgerTable {
  private static final String COLUMNS =
      """
      node_id, booked_at, adjusted_at, kind, item_id, attributes, given, held, quantity, user_name,
      reason_code, reason_text, adjustment_id, digest, row_role, sent_attributes, sent_flags,
      sent_availability, note, held_availability, availability\
      """;
  private static final String SELECT = "SELECT " + COLUMNS + " FROM adjustment";
  private static final String INSERT =
      "INSERT INTO adjustment (" + COLUMNS + ") VALUES (?" + ", ?".repeat(20) + ")";
  private static final String BY_ID =
      SELECT + Where.using("adjustment_given_id") + "WHERE adjustment_id = ? AND node_id = ?";
  private static final String OF_ITEMS =
      SELECT + Where.using("adjustment_item") + "WHERE node_id = ? AND booked_at >= ? AND item_id";
  private static final String IN_PERIOD =
      Where.using("adjustment_node") + "WHERE node_id = ? AND booked_at > ? AND booked_at <= ?";

  /** Later than any booking. */
  public static final Instant END = Instant.parse("9999-01-01T00:00:00Z");

  /**
   * A stretch of the history, which is ordered by booking time and then by node id. It runs from a
   * time to just before a place in that order.
   *
   * @param node null for all nodes
   * @param itemId null for all items. An item needs a node.
   */
  public record Range(
      @Nullable ShipNode node,
      @Nullable String itemId,
      Instant from,
      Instant endBookedAt,
      int endNodeId) {
    public Range before(Instant bookedAt, int nodeId) {
      return new Range(node, itemId, from, bookedAt, nodeId);
    }

    /** The conditions on the columns node_id and booked_at. */
    public Where where() {
      return new Where()
          .and("node_id = ?", node == null ? null : node.id())
          .and("booked_at >= ?", from)
          .and("booked_at <= ?", endBookedAt)
          .andBoth("(booked_at < ? OR node_id < ?)", endBookedAt, endNodeId);
    }
  }

  private LedgerTable() {}

  public static void add(StockWriter stock, List<Booking> bookings) {
    stock.tx().batch(INSERT, bookings, LedgerTable::values);
  }

  private static @Nullable Object[] values(Booking booking) {
    Booking.Sent sent = booking.sent();
    return Transaction.values(
        booking.nodeId(),
        booking.bookedAt(),
        sent.adjustedAt(),
        sent.kind(),
        booking.key().itemId(),
        booking.key().attributes(),
        sent.given(),
        booking.held(),
        booking.quantity(),
        sent.user(),
        sent.reasonCode(),
        sent.reasonText(),
        sent.adjustmentId(),
        sent.digest(),
        booking.role(),
        sent.pattern().key().attributes(),
        sent.pattern().flags(),
        sent.availability(),
        booking.note(),
        stored(booking.heldAvailability()),
        stored(booking.availability()));
  }

  private static @Nullable String stored(String availability) {
    return availability.equals(Supply.TRACK) ? null : availability;
  }

  /**
   * The rows with an AdjustmentID, in the order in which they were booked.
   *
   * @param onRead is shown each row as it is read, and may throw if they are too many
   */
  public static List<Booking> find(
      StockWriter stock, String adjustmentId, Consumer<Booking> onRead) {
    List<Booking> rows = new ArrayList<>();
    Consumer<Booking> take = onRead.andThen(rows::add);
    stock.tx().each(BY_ID, row -> take.accept(read(row)), adjustmentId, stock.node().id());
    rows.sort(Comparator.comparing(Booking::bookedAt));
    return rows;
  }

  /** Streams what a node booked for some items from a time on, in no order. */
  public static void forEachOfItems(
      Transaction tx,
      ShipNode node,
      Collection<String> itemIds,
      Instant from,
      Consumer<Booking> consumer) {
    InList.eachByLaterColumn(
        tx, OF_ITEMS, itemIds, row -> consumer.accept(read(row)), node.id(), from);
  }

  /** Streams the last rows that a node booked in a period, newest first. */
  public static void forEachNewest(
      Transaction tx,
      ShipNode node,
      Instant after,
      Instant upTo,
      int rows,
      Consumer<Booking> consumer) {
    String sql = SELECT + IN_PERIOD + " ORDER BY node_id, booked_at DESC" + Where.first(rows);
    tx.each(sql, row -> consumer.accept(read(row)), node.id(), after, upTo);
  }

  /** Streams what a node booked after one time and up to another. */
  public static void forEach(
      Transaction tx, ShipNode node, Instant after, Instant upTo, Consumer<Booking> consumer) {
    tx.each(SELECT + IN_PERIOD, row -> consumer.accept(read(row)), node.id(), after, upTo);
  }

  public static long count(Transaction tx, ShipNode node, Instant after, Instant upTo) {
    return tx.number("SELECT COUNT(*) FROM adjustment" + IN_PERIOD, node.id(), after, upTo);
  }

  /**
   * The newest bookings in a range.
   *
   * @param kind if given, only the rows that adjustments of this kind have caused themselves
   */
  public static List<Booking> newest(
      Transaction tx, Range range, Booking.@Nullable Kind kind, int rows) {
    return select(
        tx,
        range,
        range.where().and("kind = ? AND (row_role IS NULL OR row_role <> 'REPLAY')", kind),
        rows);
  }

  /** The newest bookings in a range that a replay has caused. */
  public static List<Booking> newestReplayed(Transaction tx, Range range, int rows) {
    return select(tx, range, range.where().and("row_role = ?", Booking.Role.REPLAY), rows);
  }

  private static List<Booking> select(Transaction tx, Range range, Where where, int rows) {
    String index =
        range.node() == null
            ? "adjustment_time"
            : range.itemId() == null ? "adjustment_node" : "adjustment_item";
    where.and("item_id = ?", range.itemId());
    String sql =
        SELECT + Where.using(index) + where.sql() + "ORDER BY booked_at DESC, node_id DESC";
    return tx.list(sql + Where.first(rows), LedgerTable::read, where.parameters());
  }

  /**
   * Deletes at most {@code rows} of a node's bookings from before a time, and returns their booking
   * times in microseconds.
   */
  public static List<Long> deleteBefore(StockWriter stock, Instant time, int rows) {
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
    stock.tx().batch(delete, times, bookedAt -> Transaction.values(nodeId, bookedAt));
    return times;
  }

  private static Booking read(ResultSet row) throws SQLException {
    String itemId = row.getString(5);
    SupplyKey key = SupplyKey.of(itemId, row.getString(6));
    String role = row.getString(15);
    String sentAttributes = row.getString(16);
    Booking.Sent sent =
        new Booking.Sent(
            Micros.toInstant(row.getLong(3)),
            Booking.Kind.valueOf(row.getString(4)),
            sentAttributes == null
                ? SupplyPattern.exactly(key)
                : SupplyPattern.of(SupplyKey.of(itemId, sentAttributes), row.getInt(17)),
            row.getLong(7),
            row.getString(18),
            row.getString(10),
            row.getString(11),
            row.getString(12),
            row.getString(13),
            row.getString(14));
    return new Booking(
        row.getInt(1),
        Micros.toInstant(row.getLong(2)),
        role == null ? Booking.Role.FIRST : Booking.Role.valueOf(role),
        sent,
        key,
        row.getLong(8),
        row.getLong(9),
        requireNonNullElse(row.getString(20), Supply.TRACK),
        requireNonNullElse(row.getString(21), Supply.TRACK),
        row.getString(19));
  }
}
