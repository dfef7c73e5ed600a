package org.tallyhouse.subscriptions.send;

/** The broker's queues on which subscribers get their events. */
public interface SubscriberQueues {
  /** Makes a queue unless it exists, so that its consumer can attach before the first event. */
  void create(String queue) throws DeliveryFailure;

  /** Returns once the broker has the event on its disk. */
  void send(String queue, OutgoingEvent event) throws DeliveryFailure;
}
