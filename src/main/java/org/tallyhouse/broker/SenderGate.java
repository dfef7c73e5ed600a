package org.tallyhouse.broker;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQIllegalStateException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.jspecify.annotations.Nullable;

/** Checks the size of each outside sender's message, dates it, and keeps it in its order. */
final class SenderGate implements ActiveMQServerMessagePlugin {
  /** Room for the application's 16 MB of XML as text, which Artemis sends as UTF-16. */
  private static final long MAX_BODY_BYTES = 33L << 20;

  @Override
  public void beforeSend(
      ServerSession session,
      @Nullable Transaction transaction,
      Message message,
      boolean direct,
      boolean noAutoCreateQueue)
      throws ActiveMQException {
    // The user decides and not the address, since a sender can spell that in several ways.
    if (BrokerUsers.APPLICATION.equals(session.getUsername())) {
      return;
    }
    // The client library reads a whole text into the heap before the MDB can look at its size.
    if (bodyBytes(message) > MAX_BODY_BYTES) {
      ActiveMQException refusal =
          new ActiveMQIllegalStateException(
              "The message is larger than 16 MB. Send fewer items in each <Items>.");
      if (transaction != null) {
        transaction.markAsRollbackOnly(refusal);
      }
      throw refusal;
    }
    // A load with no SnapshotTime is dated by its arrival here, however long it then queues.
    message.removeProperty(Message.HDR_INGRESS_TIMESTAMP);
    message.putLongProperty(
        "TallyhouseArrivedAt", ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
    // An expiry, a priority or a delay from the sender could drop the message, or change the order.
    message.setExpiration(0);
    message.setPriority((byte) 4);
    message.setScheduledDeliveryTime(null);
  }

  private static long bodyBytes(Message message) {
    long unpacked =
        message.containsProperty(Message.HDR_LARGE_BODY_SIZE)
            ? message.getLongProperty(Message.HDR_LARGE_BODY_SIZE)
            : 0;
    return Math.max(unpacked, message.getWholeMessageSize());
  }
}
