package org.tallyhouse.subscriptions.send;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.time.Clock;
import org.tallyhouse.platform.Service;
import org.tallyhouse.subscriptions.store.Subscription;

/** Sends an event to a subscription's URL or queue. It must not be called in a transaction. */
@Service
public class Receivers {
  private final Webhooks webhooks;
  private final SubscriberQueues queues;
  private final Clock clock;

  @Inject
  public Receivers(Webhooks webhooks, SubscriberQueues queues, Clock clock) {
    this.webhooks = webhooks;
    this.queues = queues;
    this.clock = clock;
  }

  public void prepare(Subscription.Terms terms) throws DeliveryFailure {
    if (terms.queue() != null) {
      queues.create(terms.queue());
    }
  }

  /** Returns once the receiver has taken the event. */
  public void send(Subscription to, OutgoingEvent event) throws DeliveryFailure {
    String url = to.terms().url();
    if (url != null) {
      webhooks.post(url, event, requireNonNull(to.secrets()).validAt(clock.instant()));
    } else {
      queues.send(requireNonNull(to.terms().queue()), event);
    }
  }
}
