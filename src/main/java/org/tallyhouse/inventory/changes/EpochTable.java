package org.tallyhouse.inventory.changes;

import java.util.Optional;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The table feed_epoch. {@link FeedEpochs} says what it is for. */
final class EpochTable {
  /** The epoch before the first. */
  private static final long NONE = 0;

  private static final String LATER =
      "SELECT marks FROM feed_epoch WHERE id > ? AND marks IS NOT NULL ORDER BY id";

  private EpochTable() {}

  static long latest(Transaction tx) {
    return tx.number("SELECT MAX(id) FROM feed_epoch");
  }

  static boolean has(Transaction tx, long id) {
    return id == NONE || tx.number("SELECT COUNT(*) FROM feed_epoch WHERE id = ?", id) > 0;
  }

  static void insert(Transaction tx, long id) {
    tx.update("INSERT INTO feed_epoch (id) VALUES (?)", id);
  }

  static void setMarks(Transaction tx, long id, HighWaterMarks marks) {
    tx.update("UPDATE feed_epoch SET marks = ? WHERE id = ?", new FeedPosition(marks).pack(), id);
  }

  /** The marks at which the next epoch began, if one has. */
  static Optional<HighWaterMarks> marksAtEndOf(Transaction tx, long id) {
    return tx.one(LATER + Where.first(1), row -> FeedPosition.unpack(row.getBytes(1)).read(), id);
  }
}
