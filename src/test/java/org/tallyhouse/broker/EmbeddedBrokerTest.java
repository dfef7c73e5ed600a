package org.tallyhouse.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.launch.SelfSignedCertificate;
import org.tallyhouse.testing.Programs;

class EmbeddedBrokerTest {
  @TempDir Path folder;

  @Test
  void senderReachesItOverTlsByTrustingTheGeneratedCertificate() throws Exception {
    Path keyStore = SelfSignedCertificate.in(folder, "localhost", "store password");
    int port = Programs.freePort();
    var listener =
        new EmbeddedBroker.Listener("localhost", port, true, keyStore.toString(), "store password");
    ActiveMQServer broker =
        EmbeddedBroker.start(folder.toFile(), listener, new BrokerUsers("feed", "read", "own"));
    String url =
        "tcp://localhost:%d?sslEnabled=true&trustStoreType=PEM&trustStorePath=%s"
            .formatted(port, folder.resolve("server.pem"));

    try (ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(url);
        JMSContext jms = factory.createContext("feeder", "feed")) {
      jms.createProducer().send(jms.createQueue(EmbeddedBroker.SENDER_QUEUE), "<EOF/>");

      await().until(() -> broker.locateQueue(EmbeddedBroker.SENDER_QUEUE).getMessageCount() == 1);
    } finally {
      broker.stop();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LoadInventoryMismatch", "LoadInventoryMismatch::LoadInventoryMismatch"})
  void everyNameOfTheQueueLeadsThroughTheGate(String name) throws Exception {
    int port = Programs.freePort();
    var listener = new EmbeddedBroker.Listener("localhost", port, false, "", "");
    ActiveMQServer broker =
        EmbeddedBroker.start(folder.toFile(), listener, new BrokerUsers("feed", "read", "own"));
    try (ActiveMQConnectionFactory factory =
            new ActiveMQConnectionFactory("tcp://localhost:" + port);
        JMSContext feeder = factory.createContext("feeder", "feed");
        JMSContext application = factory.createContext(BrokerUsers.APPLICATION, "own")) {
      Queue queue = feeder.createQueue(name);
      assertThatThrownBy(() -> feeder.createProducer().send(queue, new byte[34 << 20]))
          .hasMessageContaining("larger than 16 MB");
      feeder
          .createProducer()
          .setPriority(9)
          .setTimeToLive(60_000)
          .setProperty("TallyhouseArrivedAt", 1L)
          .send(queue, "<EOF/>");

      Message message = application.createConsumer(queue).receive(30_000);
      assertThat(message.getBody(String.class)).isEqualTo("<EOF/>");
      assertThat(message.getJMSPriority()).isEqualTo(4);
      assertThat(message.getJMSExpiration()).isZero();
      assertThat(message.getLongProperty("TallyhouseArrivedAt")).isGreaterThan(1);
    } finally {
      broker.stop();
    }
  }

  @Test
  void subscriberReadsOnlySubscribersQueuesAndAFullOneRefusesMore() throws Exception {
    int port = Programs.freePort();
    var listener = new EmbeddedBroker.Listener("localhost", port, false, "", "");
    ActiveMQServer broker =
        EmbeddedBroker.start(folder.toFile(), listener, new BrokerUsers("feed", "read", "own"));

    try (ActiveMQConnectionFactory factory =
            new ActiveMQConnectionFactory("tcp://localhost:" + port);
        JMSContext feeder = factory.createContext("feeder", "feed");
        JMSContext subscriber = factory.createContext("subscriber", "read");
        JMSContext application = factory.createContext(BrokerUsers.APPLICATION, "own")) {
      Queue shop = application.createQueue("shop");
      assertThatThrownBy(() -> feeder.createProducer().send(shop, "x"))
          .hasMessageContaining("permission");
      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 100; i++) {
                  application.createProducer().send(shop, new byte[50_000]);
                }
              })
          .hasMessageContaining("is full");

      assertThatThrownBy(() -> feeder.createConsumer(shop)).hasMessageContaining("permission");

      for (String name : List.of("LoadInventoryMismatch", "LoadInventoryFiles", "made-up")) {
        Queue other = subscriber.createQueue(name);
        assertThatThrownBy(() -> subscriber.createConsumer(other))
            .hasMessageContaining("permission");
        assertThatThrownBy(() -> subscriber.createProducer().send(other, "x"))
            .hasMessageContaining("permission");
      }
      assertThat(subscriber.createConsumer(shop).receiveBody(byte[].class, 30_000)).hasSize(50_000);
    } finally {
      broker.stop();
    }
  }
}
