package org.tallyhouse.broker;

import java.io.IOException;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ActiveMQQueueExistsException;
import org.apache.activemq.artemis.api.core.ActiveMQSecurityException;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.api.core.client.ClientRequestor;
import org.apache.activemq.artemis.api.core.client.ClientSession;
import org.apache.activemq.artemis.api.core.client.ClientSessionFactory;
import org.apache.activemq.artemis.api.core.client.ServerLocator;
import org.apache.activemq.artemis.api.core.management.ManagementHelper;
import org.apache.activemq.artemis.api.core.management.ResourceNames;

/**
 * Creates the queues for stock messages on an outside Artemis broker, so that it needs no setup.
 */
record OutsideBroker(String url, String user, String password) {
  private static final Logger LOG = Logger.getLogger(OutsideBroker.class.getName());
  private static final long REPLY_MILLIS = 10_000;

  /** With these, no message is dropped or overtaken, and each carries the time of its arrival. */
  private static final String SENDERS_SETTINGS =
      """
      {"maxDeliveryAttempts": -1, "redeliveryDelay": 0, "noExpiry": true, "enableIngressTimestamp": true}\
      """;

  /** Sets the queues up, and returns how to connect. */
  List<TransportConfiguration> prepare() throws Exception {
    try (ServerLocator locator = ActiveMQClient.createServerLocator(url).setReconnectAttempts(0);
        ClientSessionFactory connection = locator.createSessionFactory();
        ClientSession session =
            connection.createSession(user, password, false, true, true, false, 0)) {
      session.start();
      create(session, EmbeddedBroker.FILES);
      create(session, EmbeddedBroker.SENDERS);
      String name = EmbeddedBroker.SENDER_QUEUE;
      if (!isExclusive(session)) {
        // If a sender connected before any server did, the broker created the queue with its
        // defaults.
        manage(session, "updateQueue", QueueConfiguration.of(name).setExclusive(true).toJSON());
        if (!isExclusive(session)) {
          throw new IOException(
              "its queue "
                  + name
                  + " must be exclusive. Make it so, or give the user the permission manage");
        }
      }
      if (!manage(session, "addAddressSettings", name, SENDERS_SETTINGS)) {
        LOG.warning(
            "The broker's user may not manage it. See that the address "
                + name
                + " has the settings "
                + SENDERS_SETTINGS);
      }
      return List.of(locator.getStaticTransportConfigurations());
    }
  }

  private static void create(ClientSession session, QueueConfiguration queue)
      throws ActiveMQException {
    try {
      if (!session.queueQuery(queue.getName()).isExists()) {
        session.createQueue(queue);
      }
    } catch (ActiveMQQueueExistsException e) {
      LOG.log(Level.FINE, "Another server was quicker", e);
    }
  }

  private static boolean isExclusive(ClientSession session) throws ActiveMQException {
    return Boolean.TRUE.equals(
        session.queueQuery(SimpleString.of(EmbeddedBroker.SENDER_QUEUE)).isExclusive());
  }

  @SuppressWarnings("try") // Artemis declares that closing may throw anything.
  private static boolean manage(ClientSession session, String operation, Object... arguments)
      throws Exception {
    try (ClientRequestor requestor = new ClientRequestor(session, "activemq.management")) {
      ClientMessage request = session.createMessage(false);
      ManagementHelper.putOperationInvocation(request, ResourceNames.BROKER, operation, arguments);
      ClientMessage reply = requestor.request(request, REPLY_MILLIS);
      return reply != null && ManagementHelper.hasOperationSucceeded(reply);
    } catch (ActiveMQSecurityException _) {
      return false;
    }
  }

  @Override
  public String toString() {
    return "OutsideBroker";
  }
}
