package org.tallyhouse.broker;

import static org.awaitility.Awaitility.await;

import jakarta.jms.JMSContext;
import java.nio.file.Path;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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
        EmbeddedBroker.start(folder.toFile(), listener, new BrokerUsers("feed", "own"));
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
}
