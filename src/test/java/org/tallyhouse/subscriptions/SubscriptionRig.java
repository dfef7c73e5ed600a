package org.tallyhouse.subscriptions;

import static org.tallyhouse.inventory.InventoryRig.soon;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.subscriptions.delivery.Batches;
import org.tallyhouse.subscriptions.delivery.Deliveries;
import org.tallyhouse.subscriptions.send.Receivers;
import org.tallyhouse.subscriptions.send.Webhooks;

/** One server's subscriptions on a rig's database. It has no broker, so it takes only URLs. */
public final class SubscriptionRig implements AutoCloseable {
  public final Subscriptions subscriptions;

  private final Workers workers = new Workers(Executors.defaultThreadFactory());
  private final Workers renewals = new Workers(Executors.defaultThreadFactory());

  /** On Derby this clears all leases, so start it before any work. */
  public SubscriptionRig(InventoryRig rig, Map<String, String> moreSettings) {
    Settings settings = new Settings(moreSettings::get);
    Leases leases = new Leases(rig.database, renewals, settings);
    Receivers receivers = new Receivers(new Webhooks(settings, rig.home), null, rig.clock);
    subscriptions =
        new Subscriptions(
            rig.database, rig.feed, receivers, new AuditLog(rig.database, rig.clock), rig.stamps);
    Batches batches = new Batches(rig.database, rig.feed, rig.export, rig.stamps);
    leases.start(new Starting());
    new Deliveries(
            rig.database, workers, leases, rig.budget, rig.feed, batches, receivers, rig.clock)
        .start(new Starting());
  }

  /** Returns the subscription's id. */
  public long subscribe(WebhookReceiver receiver, int batchSize, String... shipNodes) {
    SubscriptionView made =
        subscriptions.create(
            Caller.SYSTEM,
            new SubscriptionDetails(
                InventoryRig.unique("shop"),
                null,
                receiver.url(),
                null,
                List.of(shipNodes),
                "" + batchSize));
    receiver.secret = made.secret();
    return made.id();
  }

  public SubscriptionView await(long id, Predicate<SubscriptionView> condition) {
    return soon().until(() -> subscriptions.get(Caller.SYSTEM, id), condition);
  }

  public SubscriptionView awaitDelivery(long id) {
    return await(id, one -> one.backlog() == 0 && !one.resending());
  }

  /** Stops renewing its leases, as a server does that is frozen. */
  void freeze() {
    renewals.stop();
  }

  @Override
  public void close() {
    workers.stop();
    renewals.stop();
  }
}
