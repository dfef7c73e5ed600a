package org.tallyhouse.inventory.changes;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The table feed_checkpoint. {@link FeedCursors} says what it is for. */
public final class CheckpointTable {
  /** For how long new cursors may refer to a checkpoint. */
  static final Duration IN_USE = Duration.ofDays(1);

  private static final String IDS_BEFORE =
      "SELECT id FROM feed_checkpoint" + Where.using("feed_checkpoint_age") + "WHERE taken_at < ?";

  /** Stored marks. The id is random, so that a restored database cannot give it out again. */
  record Checkpoint(long id, Instant takenAt, HighWaterMarks marks) {}

  private CheckpointTable() {}

  static void insert(Transaction tx, Checkpoint checkpoint) {
    tx.update(
        "INSERT INTO feed_checkpoint (id, taken_at, marks) VALUES (?, ?, ?)",
        checkpoint.id(),
        checkpoint.takenAt(),
        new FeedPosition(checkpoint.marks()).pack());
  }

  static Optional<Checkpoint> find(Transaction tx, long id) {
    return tx.one(
        "SELECT taken_at, marks FROM feed_checkpoint WHERE id = ?",
        row ->
            new Checkpoint(
                id, Micros.toInstant(row.getLong(1)), FeedPosition.unpack(row.getBytes(2)).read()),
        id);
  }

  /** Deletes some that only cursors from before a time refer to, and returns how many. */
  public static int deleteUnusedSince(Transaction tx, Instant time, int rows) {
    List<Long> ids =
        tx.list(IDS_BEFORE + Where.first(rows), row -> row.getLong(1), time.minus(IN_USE));
    return tx.batch("DELETE FROM feed_checkpoint WHERE id = ?", ids, id -> Transaction.values(id))
        .length;
  }
}
