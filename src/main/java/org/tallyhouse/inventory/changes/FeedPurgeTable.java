package org.tallyhouse.inventory.changes;

import java.util.HashMap;
import java.util.Map;
import org.tallyhouse.platform.db.Transaction;

/** The table feed_purge, by which the feed knows that a reader would miss changes. */
public final class FeedPurgeTable {
  private FeedPurgeTable() {}

  /** The booking time of the newest change of each node that has been purged. */
  static HighWaterMarks read(Transaction tx) {
    Map<Integer, Long> times = new HashMap<>();
    tx.each(
        "SELECT node_id, purged_through FROM feed_purge",
        row -> times.put(row.getInt(1), row.getLong(2)));
    return new HighWaterMarks(times);
  }

  /** Notes that this transaction deletes a node's change of a booking time, in microseconds. */
  public static void notePurged(Transaction tx, int nodeId, long time) {
    if (tx.number("SELECT COUNT(*) FROM feed_purge WHERE node_id = ?", nodeId) == 0) {
      tx.update("INSERT INTO feed_purge (node_id, purged_through) VALUES (?, 0)", nodeId);
    }
    tx.update(
        "UPDATE feed_purge SET purged_through = ? WHERE node_id = ? AND purged_through < ?",
        time,
        nodeId,
        time);
  }
}
