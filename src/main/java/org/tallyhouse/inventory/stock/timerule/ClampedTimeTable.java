package org.tallyhouse.inventory.stock.timerule;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The table clamped_time: the times that {@link FastClocks} has corrected. */
public final class ClampedTimeTable {
  private static final String SELECT = "SELECT written_at, taken_as FROM clamped_time";
  private static final String OF_NODE =
      SELECT
          + Where.using("clamped_time_node")
          + "WHERE ship_node = ? AND written_at >= ? AND written_at <= ?";
  private static final String OF_ITEM =
      SELECT
          + Where.using("clamped_time_item")
          + "WHERE ship_node = ? AND item_id = ? AND written_at >= ? AND written_at <= ?";

  /** A time as it was written and as it counts, both in microseconds. */
  record Corrected(long written, long takenAs) {}

  private ClampedTimeTable() {}

  /** A node's times that were written as within a period, including both of its ends. */
  static List<Corrected> ofNode(Transaction tx, String shipNode, Instant from, Instant to) {
    return tx.list(OF_NODE, ClampedTimeTable::read, shipNode, from, to);
  }

  static List<Corrected> ofItem(
      Transaction tx, String shipNode, String itemId, Instant from, Instant to) {
    return tx.list(OF_ITEM, ClampedTimeTable::read, shipNode, itemId, from, to);
  }

  static void insert(
      Transaction tx, String shipNode, String itemId, Instant written, Instant takenAs) {
    String sql =
        "INSERT INTO clamped_time (ship_node, item_id, written_at, taken_as) VALUES (?, ?, ?, ?)";
    tx.update(sql, shipNode, itemId, written, takenAs);
  }

  /** Deletes some of a node's rows from before a time. Returns the limit if more may be left. */
  public static int deleteBefore(Transaction tx, String shipNode, Instant time, int limit) {
    List<Corrected> old =
        tx.list(
            OF_NODE + Where.first(limit), ClampedTimeTable::read, shipNode, Instant.EPOCH, time);
    String delete = "DELETE FROM clamped_time WHERE ship_node = ? AND written_at = ?";
    return tx.batch(delete, old, one -> Transaction.values(shipNode, one.written())).length;
  }

  private static Corrected read(ResultSet row) throws SQLException {
    return new Corrected(row.getLong(1), row.getLong(2));
  }
}
