package org.tallyhouse.inventory.changes;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.security.SecureRandom;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;

/**
 * Tells a cursor that has seen changes which a restore has undone.
 *
 * <p>Each start of a server begins an epoch, which notes the marks that had been committed. A
 * cursor names the epoch in which it was made, so its marks cannot be beyond those at which the
 * next one began, unless the database was set back in between.
 */
@Service
public class FeedEpochs {

  private final Database database;
  private final ChangeFeed feed;

  @Inject
  public FeedEpochs(Database database, ChangeFeed feed) {
    this.database = database;
    this.feed = feed;
  }

  /** Comes before all work that books stock. */
  public void begin(@Observes @Priority(1) Starting event) {
    // The step is random, so that a restored database does not give out a lost id again.
    long id = database.get(EpochTable::latest) + new SecureRandom().nextInt(1, Integer.MAX_VALUE);
    // The marks are read only once other servers put the new id into their cursors.
    database.run(tx -> EpochTable.insert(tx, id));
    database.run(tx -> EpochTable.setMarks(tx, id, feed.committed(tx)));
  }

  /** The epoch for marks that have been read before this call. */
  static long current(Transaction tx) {
    return EpochTable.latest(tx);
  }

  /** Refuses marks of an epoch if this database never had them. */
  static void requireOwnPast(Transaction tx, long epoch, HighWaterMarks marks) {
    if (epoch == current(tx)) {
      return;
    }
    if (!EpochTable.has(tx, epoch)
        || EpochTable.marksAtEndOf(tx, epoch)
            .filter(end -> !marks.aheadOf(end).isEmpty())
            .isPresent()) {
      throw ChangeFeed.undone();
    }
  }
}
