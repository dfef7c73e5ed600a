package org.tallyhouse.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.eof;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.message;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Queue;
import jakarta.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.tallyhouse.testing.Programs;
import org.tallyhouse.testing.ServerTest;

/** Outside senders, with the ordinary Artemis client. */
class JmsSendersIT extends ServerTest {
  private final StockClient client = new StockClient(server());
  private final String node = unique("N");
  private final String group = unique("G");

  @Test
  void exampleSenderSyncsFromAnotherProcess() {
    ProcessBuilder sender =
        new ProcessBuilder(
            Programs.java(),
            "-cp",
            System.getProperty("java.class.path"),
            "examples/jms-sender/SendStock.java",
            server().brokerUrl(),
            node,
            "SHOP",
            "examples/jms-sender/count.txt");
    sender.environment().put("TALLYHOUSE_JMS_PASSWORD", server().secret("jms-password"));

    String printedGroup = Programs.run(sender).lines().reduce((_, last) -> last).orElseThrow();

    assertThat(client.settled(printedGroup).getString("state")).isEqualTo("APPLIED");
    assertThat(client.stock(node))
        .isEqualTo(Map.of("MUG-WHITE", 14, "TEA-ASSAM", 31, "KETTLE-1L", 2));
  }

  @Test
  void uncountedLoadOfTextAndBytesRestsOnTheQueuesOrder() {
    client.asFeeder(
        JMSContext.SESSION_TRANSACTED,
        jms -> {
          Queue queue = StockClient.queue(jms);
          for (int i = 0; i < 60; i++) {
            String xml = message(group, node, "", item("É" + i, 1));
            if (i % 2 == 0) {
              jms.createProducer().send(queue, xml);
            } else {
              jms.createProducer().send(queue, xml.getBytes(StandardCharsets.UTF_16));
            }
          }
          // Over 100 KB, so that the client streams it as a large message.
          jms.createProducer().send(queue, message(group, node, "", StockXml.items(0, 3000, 1)));
          String end = "<Inventory YantraMessageGroupID='" + group + "' " + COMPLETE + "/>";
          jms.createProducer().setPriority(9).setProperty("MessageType", "EOF").send(queue, end);
          jms.commit();
        });

    JsonObject load = client.settled(group);

    assertThat(load.getString("state") + " " + load.getInt("messages")).isEqualTo("APPLIED 61");
    assertThat(client.stock(node)).hasSize(3060).containsKeys("É0", "É59");
  }

  @Test
  void whatIsNoStockMessageIsParkedAndTheQueueGoesOn() {
    client.send(message(group, node, COMPLETE, item("A", 1)), "plain text of " + group);
    client.asFeeder(
        JMSContext.AUTO_ACKNOWLEDGE,
        jms -> jms.createProducer().send(StockClient.queue(jms), Map.of("a", 1)));
    client.send(eof(group, ""));

    assertThat(client.settled(group).getString("reason")).contains("2 error(s) with no group");
    List<JsonObject> errors = admin().list("/errors?state=OPEN").subList(0, 2);
    assertThat(errors).extracting(error -> error.getString("messageType")).containsOnly("Unknown");
    assertThat(admin().get("/errors/" + errors.get(1).getInt("id") + "/message").text())
        .isEqualTo("plain text of " + group);
    // While they are open, they hold the loads of other tests too.
    errors.forEach(error -> admin().post("/errors/" + error.getInt("id") + "/ignore").ok());
  }

  @Test
  void equalMessagesWithDifferentMessageIdsHoldAnUncountedLoad() {
    String bin = message(group, node, COMPLETE, item("A", 1));
    client.send(bin, bin, eof(group, ""));

    assertThat(client.settled(group).getString("reason")).contains("dropped as repeats");
    admin().post("/inventory/loads/" + group + "/cancel").ok();
  }

  @Test
  void oversizedMessageIsRefusedToItsSender() {
    String huge = message(group, node, "", " ".repeat(18 << 20));

    assertThatThrownBy(() -> client.send(huge))
        .isInstanceOf(JMSRuntimeException.class)
        .hasMessageContaining("larger than 16 MB");
  }

  @Test
  void feederMayOnlySendToItsQueue() {
    client.asFeeder(
        JMSContext.AUTO_ACKNOWLEDGE,
        jms -> {
          assertThatThrownBy(() -> jms.createConsumer(StockClient.queue(jms)))
              .isInstanceOf(JMSSecurityRuntimeException.class);
          assertThatThrownBy(
                  () -> jms.createProducer().send(jms.createQueue("LoadInventoryFiles"), "x"))
              .isInstanceOf(JMSSecurityRuntimeException.class);
        });
    try (ActiveMQConnectionFactory broker = new ActiveMQConnectionFactory(server().brokerUrl())) {
      assertThatThrownBy(() -> broker.createContext("feeder", "wrong"))
          .isInstanceOf(JMSSecurityRuntimeException.class);
    }
  }
}
