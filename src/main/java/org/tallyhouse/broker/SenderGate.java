package org.tallyhouse.broker;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQIllegalStateException;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.protocol.amqp.broker.AMQPMessage;
import org.apache.activemq.artemis.utils.UUIDGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Checks the size of each outside sender's message, marks it with its sender and its time of
 * arrival, and keeps it in its order.
 */
final class SenderGate implements ActiveMQServerMessagePlugin {
  /** Room for the application's 16 MB of XML as text, which Artemis sends as UTF-16. */
  private static final long MAX_BODY_BYTES = 33L << 20;

  /** Room for 16 MB of XML and the headers, where text is sent as UTF-8. */
  static final int MAX_UTF8_BYTES = (16 << 20) + (64 << 10);

  /** The property by which a sender can mark its EOF. */
  static final String MESSAGE_TYPE = "MessageType";

  static final String TOO_LARGE =
      "The message is larger than 16 MB. Send fewer items in each <Items>.";

  private static final String SENDER = "TallyhouseSender";

  @Override
  public void beforeSend(
      ServerSession session,
      @Nullable Transaction transaction,
      Message message,
      boolean direct,
      boolean noAutoCreateQueue)
      throws ActiveMQException {
    // The user decides and not the address, since a sender can spell that in several ways.
    String user = session.getUsername();
    if (BrokerUsers.APPLICATION.equals(user) || message instanceof AMQPMessage) {
      // An AMQP message passes here again as the copy that AmqpMessages makes of it.
      return;
    }
    String sender = Logins.senderName(session.getRemotingConnection(), user);
    if (sender == null && !BrokerUsers.isBuiltIn(user)) {
      throw refuse(
          transaction,
          new ActiveMQSecurityException("The user " + user + " has been removed or changed."));
    }
    // The client library reads a whole text into the heap before the MDB can look at its size.
    if (bodyBytes(message) > MAX_BODY_BYTES) {
      throw refuse(transaction, new ActiveMQIllegalStateException(TOO_LARGE));
    }
    markSender(message, sender);
    // A load with no SnapshotTime is dated by its arrival here, however long it then queues.
    message.removeProperty(Message.HDR_INGRESS_TIMESTAMP);
    message.putLongProperty(
        "TallyhouseArrivedAt", ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
    // An expiry, a priority or a delay from the sender could drop the message, or change the order.
    message.setExpiration(0);
    message.setPriority((byte) 4);
    message.setScheduledDeliveryTime(null);
  }

  private static ActiveMQException refuse(
      @Nullable Transaction transaction, ActiveMQException why) {
    if (transaction != null) {
      transaction.markAsRollbackOnly(why);
    }
    return why;
  }

  /** Replaces whatever the message says of its sender. Feeder's messages name none. */
  private static void markSender(Message message, @Nullable String sender) {
    message.removeProperty(SENDER);
    if (sender != null) {
      message.putStringProperty(SENDER, sender);
    }
    // The broker drops a message whose duplicate id it has seen, from whichever sender.
    byte[] duplicateId = message.getDuplicateIDBytes();
    if (duplicateId != null) {
      message.putStringProperty(
          Message.HDR_DUPLICATE_DETECTION_ID,
          requireNonNullElse(sender, "") + ":" + HexFormat.of().formatHex(duplicateId));
    }
    // By its id, the application tells a second delivery from a further message that is equal.
    if (message.getUserID() == null) {
      message.setUserID(UUIDGenerator.getInstance().generateUUID());
    }
  }

  private static long bodyBytes(Message message) {
    long unpacked =
        message.containsProperty(Message.HDR_LARGE_BODY_SIZE)
            ? message.getLongProperty(Message.HDR_LARGE_BODY_SIZE)
            : 0;
    return Math.max(unpacked, message.getWholeMessageSize());
  }
}
