package org.tallyhouse.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQIllegalStateException;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.server.RoutingContext;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;
import org.apache.activemq.artemis.protocol.amqp.broker.AMQPMessage;
import org.apache.activemq.artemis.protocol.amqp.converter.AMQPMessageSupport;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.utils.UUIDGenerator;
import org.apache.qpid.proton.amqp.messaging.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Queues a persistent CORE copy in the place of each AMQP message. Artemis stores an AMQP message
 * as its sender encoded it, so what {@link SenderGate} changes would not outlast a restart.
 */
final class AmqpMessages implements ActiveMQServerMessagePlugin {
  private static final Set<String> KEPT =
      Set.of(SenderGate.MESSAGE_TYPE, AMQPMessageSupport.JMS_AMQP_CONTENT_TYPE);

  /**
   * The connections that have had a message rejected. An AMQP sender need not wait for an answer
   * before it sends on, so its EOF would otherwise end a count that lacks a message.
   */
  private final Set<RemotingConnection> broken =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  @Override
  public void beforeSend(
      ServerSession session,
      @Nullable Transaction transaction,
      Message message,
      boolean direct,
      boolean noAutoCreateQueue)
      throws ActiveMQException {
    if (!(message instanceof AMQPMessage amqp)) {
      return;
    }
    RemotingConnection connection = session.getRemotingConnection();
    if (broken.contains(connection)) {
      throw new ActiveMQIllegalStateException(
          "An earlier message of this connection was rejected. Connect again, and go on from that one.");
    }
    try {
      if (amqp.getWholeMessageSize() > SenderGate.MAX_UTF8_BYTES) {
        throw new ActiveMQIllegalStateException(SenderGate.TOO_LARGE);
      } else if (amqp.isLargeMessage()) {
        sendLargeCopy(session, transaction, amqp);
      } else {
        sendCopy(session, transaction, amqp);
      }
    } catch (Exception e) {
      broken.add(connection);
      throw e instanceof ActiveMQException known
          ? known
          : new ActiveMQException("The message cannot be queued: " + e.getMessage(), e);
    }
  }

  /** A large message is on disk until now, and only one at a time is brought into the heap. */
  private synchronized void sendLargeCopy(
      ServerSession session, @Nullable Transaction transaction, AMQPMessage message)
      throws Exception {
    sendCopy(session, transaction, message);
  }

  private static void sendCopy(
      ServerSession session, @Nullable Transaction transaction, AMQPMessage message)
      throws Exception {
    ICoreMessage copy = message.toCore();
    List.copyOf(copy.getPropertyNames()).stream()
        .filter(name -> !KEPT.contains(name.toString()))
        .forEach(copy::removeProperty);
    // AMQP's default is not durable, so a restart of the broker could lose part of a count.
    copy.setDurable(true);
    copy.setAddress(message.getAddressSimpleString());
    copy.setRoutingType(RoutingType.ANYCAST);
    Properties properties = message.getProperties();
    if (properties != null && properties.getMessageId() != null) {
      UUID id = UUID.nameUUIDFromBytes(properties.getMessageId().toString().getBytes(UTF_8));
      copy.setUserID(UUIDGenerator.getInstance().fromJavaUUID(id));
    }
    session.send(transaction, copy, false, null, true);
  }

  /** With no queue to go to, the original is accepted and dropped. */
  @Override
  public void beforeMessageRoute(
      Message message, RoutingContext context, boolean direct, boolean rejectDuplicates) {
    if (message instanceof AMQPMessage) {
      context.clear();
    }
  }
}
