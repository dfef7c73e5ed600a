package org.tallyhouse.subscriptions.delivery;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import org.tallyhouse.inventory.changes.ChangeFeed;
import org.tallyhouse.inventory.changes.FeedFollowers;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.subscriptions.store.SubscriptionTable;

/** Makes the purge of history wait for the subscriptions, paused ones too. */
@Service
public class SubscriptionFollowers implements FeedFollowers {
  private final ChangeFeed feed;

  @Inject
  public SubscriptionFollowers(ChangeFeed feed) {
    this.feed = feed;
  }

  @Override
  public Optional<Instant> unreadSince(Transaction tx) {
    return SubscriptionTable.all(tx).stream()
        .flatMap(one -> feed.unreadSince(tx, one.position(), one.terms().shipNodes()).stream())
        .min(Comparator.naturalOrder());
  }
}
