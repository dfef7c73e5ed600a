package org.tallyhouse.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.deployers.impl.FileConfigurationParser;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's own Artemis, set up as in examples/artemis-bridge. */
class BridgeTest {
  @TempDir Path folder;

  @Test
  void bridgeForwardsInOrderUnderItsOwnUserAndGoesOnAfterARestart() throws Exception {
    List<String> texts = List.of("<Items>É</Items>", "x".repeat(300_000), "<EOF/>");
    try (TestBroker broker = TestBroker.in(folder.resolve("tallyhouse"))) {
      broker.logins.checkWith((user, _) -> Optional.of(new Logins.Login(user, () -> true)));
      ActiveMQServer own = startExample(broker.port);
      try (var factory = new ActiveMQConnectionFactory("vm://1");
          JMSContext jms = factory.createContext()) {
        jms.createProducer().send(jms.createQueue("stock"), texts.getFirst());
        await().until(() -> broker.senderQueue().getMessageCount() == 1);
        broker.restart();
        for (String text : texts.subList(1, 3)) {
          jms.createProducer()
              .setProperty("TallyhouseSender", "admin")
              .send(jms.createQueue("stock"), text);
        }

        assertQueued(broker, texts);
      } finally {
        own.stop();
      }
    }
  }

  private ActiveMQServer startExample(int port) throws Exception {
    String xml =
        Files.readString(Path.of("examples/artemis-bridge/broker.xml"))
            .replace("61616", Integer.toString(port));
    Configuration configuration =
        new FileConfigurationParser()
            .parseMainConfig(new ByteArrayInputStream(xml.getBytes(UTF_8)))
            .setSecurityEnabled(false)
            .setJMXManagementEnabled(false)
            .setMaxDiskUsage(-1)
            .addAcceptorConfiguration("test", "vm://1");
    configuration.setBrokerInstance(folder.resolve("own").toFile());
    ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration);
    server.start();
    return server;
  }

  private static void assertQueued(TestBroker broker, List<String> texts) throws Exception {
    try (ActiveMQConnectionFactory factory = broker.newFactory();
        JMSContext jms = factory.createContext(BrokerUsers.APPLICATION, "own")) {
      JMSConsumer queue = jms.createConsumer(jms.createQueue(EmbeddedBroker.SENDER_QUEUE));
      for (String text : texts) {
        Message message = queue.receive(30_000);
        assertThat(message.getBody(String.class)).isEqualTo(text);
        assertThat(message.getStringProperty("TallyhouseSender")).isEqualTo("wms");
      }
    }
  }
}
