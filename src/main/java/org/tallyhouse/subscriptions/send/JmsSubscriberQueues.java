package org.tallyhouse.subscriptions.send;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.annotation.Resource;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.QueueBrowser;
import org.tallyhouse.platform.Service;

/** Sends each event as a persistent TextMessage. */
@Service
public class JmsSubscriberQueues implements SubscriberQueues {
  @Resource(lookup = "jms/broker")
  private ConnectionFactory broker;

  @Override
  public void create(String queue) throws DeliveryFailure {
    // Artemis creates a queue as soon as a client begins to browse it.
    try (JMSContext jms = broker.createContext();
        QueueBrowser browser = jms.createBrowser(jms.createQueue(queue))) {
      browser.getEnumeration();
    } catch (JMSException | JMSRuntimeException e) {
      throw failure(e);
    }
  }

  @Override
  public void send(String queue, OutgoingEvent event) throws DeliveryFailure {
    try (JMSContext jms = broker.createContext()) {
      jms.createProducer()
          .setDeliveryMode(DeliveryMode.PERSISTENT)
          .setJMSType(event.type())
          .setProperty("EventId", event.id())
          // One group keeps the order, even if several consumers are attached.
          .setProperty("JMSXGroupID", queue)
          .send(jms.createQueue(queue), new String(event.body(), UTF_8));
    } catch (JMSRuntimeException e) {
      throw failure(e);
    }
  }

  private static DeliveryFailure failure(Exception cause) {
    return new DeliveryFailure("The broker says: " + cause.getMessage());
  }
}
