package org.tallyhouse.subscriptions;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.changes.ChangeFeed;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.subscriptions.send.DeliveryFailure;
import org.tallyhouse.subscriptions.send.OutgoingEvent;
import org.tallyhouse.subscriptions.send.Receivers;
import org.tallyhouse.subscriptions.send.WebhookSignatures;
import org.tallyhouse.subscriptions.store.Subscription;
import org.tallyhouse.subscriptions.store.SubscriptionTable;

/** What admins and operators do with subscriptions. */
@Service
@Exported
public class Subscriptions {
  private static final int MAX_SUBSCRIPTIONS = 100;

  /** Each queue takes some of the embedded broker's memory. */
  private static final int MAX_QUEUES = 20;

  /** How long the former secret still signs, so that the receiver can be changed at leisure. */
  private static final Duration SECRET_OVERLAP = Duration.ofDays(1);

  /** Whether the receiver took a test event, and if not, why. */
  public record TestResult(boolean delivered, @Nullable String failure) {}

  private final Database database;
  private final ChangeFeed feed;
  private final Receivers receivers;
  private final AuditLog audit;
  private final Stamps stamps;

  @Inject
  public Subscriptions(
      Database database, ChangeFeed feed, Receivers receivers, AuditLog audit, Stamps stamps) {
    this.database = database;
    this.feed = feed;
    this.receivers = receivers;
    this.audit = audit;
    this.stamps = stamps;
  }

  /** The subscriptions whose name holds a text, in any letter case. */
  public Page<SubscriptionView> list(Caller caller, String text, Paging paging) {
    return database.get(tx ->
        paging
            .slice(
                SubscriptionTable.all(tx).stream()
                    .filter(one -> Text.holds(one.terms().name(), text))
                    .toList())
            .map(one -> view(tx, caller, one, null)));
  }

  /** Those whose last delivery has failed, and that are not paused. */
  public List<SubscriptionView> failing(Caller caller) {
    return database.get(tx ->
        SubscriptionTable.all(tx).stream()
            .filter(one -> one.attempts().failures() > 0 && !one.paused())
            .map(one -> view(tx, caller, one, null))
            .toList());
  }

  public SubscriptionView get(Caller caller, long id) {
    return view(caller, id, null);
  }

  /** Subscribes to the changes from now on. The answer is the only one that shows the secret. */
  public SubscriptionView create(Caller caller, SubscriptionDetails details) {
    Subscription.Terms terms = details.toTerms();
    database.run(tx -> requireValid(tx, terms, 0));
    prepare(terms);
    String secret = terms.url() == null ? null : WebhookSignatures.newSecret();
    long id =
        database.get(tx -> {
          requireValid(tx, terms, 0);
          long added = SubscriptionTable.insert(tx, terms, feed.now(tx), Micros.of(stamps.next()));
          if (secret != null) {
            SubscriptionTable.setSecrets(
                tx, added, new Subscription.Secrets(secret, List.of(), null));
          }
          audit.record(tx, caller, "create", subject(terms));
          return added;
        });
    return view(caller, id, secret);
  }

  /** A subscription that gains ship nodes is sent all stock again, since it lacks theirs. */
  public SubscriptionView change(Caller caller, long id, SubscriptionDetails details) {
    prepare(details.appliedTo(existing(id).terms()));
    return act(
        caller,
        id,
        "change",
        (tx, stored) -> {
          Set<String> before = stored.terms().shipNodes();
          Subscription.Terms terms = details.appliedTo(stored.terms());
          requireValid(tx, terms, id);
          SubscriptionTable.setTerms(tx, id, terms);
          SubscriptionTable.tryAtOnce(tx, id);
          if (!before.isEmpty()
              && (terms.shipNodes().isEmpty() || !before.containsAll(terms.shipNodes()))) {
            askForAllStock(tx, stored);
          }
        });
  }

  private void prepare(Subscription.Terms terms) {
    try {
      receivers.prepare(terms);
    } catch (DeliveryFailure e) {
      throw new Refusal(Refusal.Kind.BUSY, "The queue cannot be created. " + e.sentence());
    }
  }

  private void requireValid(Transaction tx, Subscription.Terms terms, long ownId) {
    feed.requireWellSpelled(tx, terms.shipNodes());
    List<Subscription.Terms> others =
        SubscriptionTable.all(tx).stream()
            .filter(other -> other.id() != ownId)
            .map(Subscription::terms)
            .toList();
    List<String> queues =
        others.stream().map(Subscription.Terms::queue).filter(Objects::nonNull).toList();
    if (others.stream().anyMatch(other -> other.name().equalsIgnoreCase(terms.name()))) {
      throw Refusal.conflict("There is already a subscription " + terms.name() + ".");
    }
    if (terms.queue() != null && queues.contains(terms.queue())) {
      throw Refusal.conflict("Another subscription has the queue " + terms.queue() + ".");
    }
    if (others.size() >= MAX_SUBSCRIPTIONS
        || (terms.queue() != null && queues.size() >= MAX_QUEUES)) {
      throw Refusal.conflict(
          "There can be %d subscriptions, %d of them to queues. Further readers can poll the change feed."
              .formatted(MAX_SUBSCRIPTIONS, MAX_QUEUES));
    }
  }

  public void remove(Caller caller, long id) {
    run(caller, id, "remove", (tx, _) -> SubscriptionTable.delete(tx, id));
  }

  /** An event that is on its way is still delivered. */
  public SubscriptionView pause(Caller caller, long id) {
    return act(caller, id, "pause", (tx, _) -> SubscriptionTable.setPaused(tx, id, true));
  }

  /** This also ends the wait after a failure. */
  public SubscriptionView resume(Caller caller, long id) {
    return act(
        caller,
        id,
        "resume",
        (tx, _) -> {
          SubscriptionTable.setPaused(tx, id, false);
          SubscriptionTable.tryAtOnce(tx, id);
        });
  }

  public SubscriptionView resend(Caller caller, long id) {
    return act(caller, id, "send all stock", this::askForAllStock);
  }

  private void askForAllStock(Transaction tx, Subscription stored) {
    SubscriptionTable.setResend(tx, stored.id(), new Subscription.Resend(stamps.next(), null));
    SubscriptionTable.tryAtOnce(tx, stored.id());
  }

  /** Makes a new secret. The answer is the only one that shows it. */
  public SubscriptionView rotateSecret(Caller caller, long id) {
    String secret = WebhookSignatures.newSecret();
    run(
        caller,
        id,
        "rotate secret",
        (tx, stored) -> {
          Subscription.Secrets before = stored.secrets();
          if (before == null) {
            throw Refusal.conflict("A subscription to a queue has no secret.");
          }
          SubscriptionTable.setSecrets(
              tx, id, before.rotated(secret, stamps.next(), SECRET_OVERLAP));
        });
    return view(caller, id, secret);
  }

  /** Sends an event with no changes now, even to a subscription that is paused. */
  public TestResult test(Caller caller, long id) {
    run(caller, id, "test", (_, _) -> {});
    Subscription to = existing(id);
    try {
      receivers.send(to, OutgoingEvent.test(to, stamps.next()));
      return new TestResult(true, null);
    } catch (DeliveryFailure e) {
      return new TestResult(false, e.sentence());
    }
  }

  private SubscriptionView act(
      Caller caller, long id, String action, BiConsumer<Transaction, Subscription> change) {
    run(caller, id, action, change);
    return view(caller, id, null);
  }

  private void run(
      Caller caller, long id, String action, BiConsumer<Transaction, Subscription> change) {
    database.run(tx -> {
      Subscription stored = SubscriptionTable.lock(tx, id).orElseThrow(Subscriptions::notFound);
      change.accept(tx, stored);
      audit.record(tx, caller, action, subject(stored.terms()));
    });
  }

  private Subscription existing(long id) {
    return database.get(tx -> SubscriptionTable.find(tx, id)).orElseThrow(Subscriptions::notFound);
  }

  private SubscriptionView view(Caller caller, long id, @Nullable String secret) {
    Subscription stored = existing(id);
    return database.get(tx -> view(tx, caller, stored, secret));
  }

  private SubscriptionView view(
      Transaction tx, Caller caller, Subscription stored, @Nullable String secret) {
    return SubscriptionView.of(
        stored, caller, feed.backlog(tx, stored.position(), stored.terms().shipNodes()), secret);
  }

  private static String subject(Subscription.Terms terms) {
    return "subscription " + terms.name();
  }

  private static Refusal notFound() {
    return Refusal.notFound("There is no such subscription.");
  }
}
