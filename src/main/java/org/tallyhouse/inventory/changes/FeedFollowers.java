package org.tallyhouse.inventory.changes;

import java.time.Instant;
import java.util.Optional;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.db.Transaction;

/** The readers whose positions the server keeps, and for which the purge of history waits. */
@Exported
@FunctionalInterface
public interface FeedFollowers {
  /** The booking time of the oldest change that one of them has yet to get, if there is one. */
  Optional<Instant> unreadSince(Transaction tx);
}
