package org.tallyhouse.subscriptions.delivery;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.function.BiConsumer;
import java.util.logging.Logger;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.inventory.changes.ChangeFeed;
import org.tallyhouse.inventory.changes.FeedPage;
import org.tallyhouse.inventory.changes.FeedPosition;
import org.tallyhouse.inventory.changes.StockChange;
import org.tallyhouse.inventory.changes.StockExport;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.subscriptions.send.OutgoingEvent;
import org.tallyhouse.subscriptions.store.Subscription;
import org.tallyhouse.subscriptions.store.SubscriptionTable;

/** Makes a subscription's next {@link Batch}: of changes, or of a sending of all stock. */
@Service
public class Batches {
  private static final Logger LOG = Logger.getLogger(Batches.class.getName());

  private final Database database;
  private final ChangeFeed feed;
  private final StockExport export;
  private final Stamps stamps;

  @Inject
  public Batches(Database database, ChangeFeed feed, StockExport export, Stamps stamps) {
    this.database = database;
    this.feed = feed;
    this.export = export;
    this.stamps = stamps;
  }

  Batch ofChanges(Subscription to) {
    try {
      return database.get(tx -> ofChanges(tx, to));
    } catch (Refusal e) {
      if (e.kind() != Refusal.Kind.GONE) {
        throw e;
      }
      return new Batch(null, 0, true, this::beginAgain, (_, _) -> {});
    }
  }

  private Batch ofChanges(Transaction tx, Subscription to) {
    Subscription.Terms terms = to.terms();
    FeedPosition opened = feed.open(tx, to.position(), terms.shipNodes());
    FeedPage page = feed.readWindow(tx, opened, terms.shipNodes(), terms.batchSize());
    return new Batch(
        page.changes().isEmpty() ? null : OutgoingEvent.ofChanges(to, page.changes()),
        page.changes().size(),
        page.next().hasMore(),
        advance(to, page.next()),
        // With its window stored, the retry is the same event under the same id.
        advance(to, opened));
  }

  private static BiConsumer<Transaction, Subscription> advance(Subscription from, FeedPosition to) {
    return (tx, stored) -> {
      if (stored.idSalt() == from.idSalt() && !stored.position().equals(to)) {
        SubscriptionTable.setPosition(tx, stored.id(), to);
      }
    };
  }

  /** All stock takes the place of changes that were purged before they could be sent. */
  private void beginAgain(Transaction tx, Subscription stored) {
    SubscriptionTable.setPosition(tx, stored.id(), feed.now(tx));
    SubscriptionTable.setResend(tx, stored.id(), new Subscription.Resend(stamps.next(), null));
    LOG.warning(
        "Changes were purged before the subscription %s got them. It is sent all stock again."
            .formatted(Text.plain(stored.terms().name(), 100)));
  }

  Batch ofResend(Subscription to, Subscription.Resend resend) {
    Caller reader = new Caller("(subscription)", Role.INTEGRATION, to.terms().shipNodes());
    Page<StockChange> page =
        export.resend(reader, resend.askedAt(), Paging.of(to.terms().batchSize(), resend.cursor()));
    Subscription.Resend rest =
        page.next() == null ? null : new Subscription.Resend(resend.askedAt(), page.next());
    return new Batch(
        OutgoingEvent.ofResend(to, resend, page.items(), rest == null),
        page.items().size(),
        rest != null,
        (tx, stored) -> {
          // An operator may have asked for all stock once more meanwhile.
          if (resend.equals(stored.resend())) {
            SubscriptionTable.setResend(tx, stored.id(), rest);
          }
        },
        (_, _) -> {});
  }

  /**
   * Sets a subscription back to where it stood, because a server that was frozen has sent an event
   * from there after newer ones. What follows gets new ids, so that the receiver takes it again.
   */
  void rewind(Transaction tx, Subscription stale) {
    Instant now = stamps.next();
    SubscriptionTable.setPosition(tx, stale.id(), stale.position());
    SubscriptionTable.setIdSalt(tx, stale.id(), Micros.of(now));
    if (stale.resend() != null) {
      SubscriptionTable.setResend(tx, stale.id(), new Subscription.Resend(now, null));
    }
  }
}
