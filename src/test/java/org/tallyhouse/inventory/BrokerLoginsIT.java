package org.tallyhouse.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.eof;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.message;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.Queue;
import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

/** Integration users who send through the embedded broker under their own names. */
@Tag("derby")
class BrokerLoginsIT extends ServerTest {
  private static final String PASSWORD = "its own password";

  private final ActiveMQConnectionFactory broker =
      new ActiveMQConnectionFactory(server().brokerUrl());
  private final StockClient operator = new StockClient(server());
  private final String user = unique("wms");
  private final String node = unique("N");
  private final String group = unique("G");
  private final ApiClient api = admin().as(user, PASSWORD);
  private final StockClient sender = new StockClient(server(), api);

  BrokerLoginsIT() {
    String details =
        "{\"name\": \"%s\", \"password\": \"%s\", \"role\": \"integration\", \"shipNodes\": [\"%s\"]}";
    admin().post("/users", details.formatted(user, PASSWORD, node)).ok();
  }

  @AfterEach
  void disconnect() {
    broker.close();
  }

  /** Sends messages that claim to be the admin's, and that share duplicate ids with all others. */
  private static void send(JMSContext jms, String... messages) {
    for (int i = 0; i < messages.length; i++) {
      JMSProducer producer = jms.createProducer().setProperty("_AMQ_DUPL_ID", "message " + i);
      List.of("TallyhouseSender", "JMSXUserID", "_AMQ_VALIDATED_USER")
          .forEach(name -> producer.setProperty(name, "admin"));
      producer.send(StockClient.queue(jms), messages[i]);
    }
  }

  @Test
  void userAndFeederEachHaveTheirOwnLoadUnderOneId() {
    String other = unique("N");
    operator.asFeeder(
        JMSContext.AUTO_ACKNOWLEDGE,
        jms -> send(jms, message(group, other, PARTIAL, item("A", 1)), eof(group, "")));
    try (JMSContext jms = broker.createContext(user, PASSWORD)) {
      send(jms, message(group, node, PARTIAL, item("A", 2)), eof(group, ""));
      assertThatThrownBy(() -> jms.createConsumer(StockClient.queue(jms)))
          .isInstanceOf(JMSSecurityRuntimeException.class);
      assertThatThrownBy(() -> jms.createProducer().send(jms.createQueue("LoadInventoryFiles"), ""))
          .isInstanceOf(JMSSecurityRuntimeException.class);
    }

    JsonObject own = sender.settled(group);
    assertThat(List.of("groupId", "sentBy", "state"))
        .map(own::getString)
        .containsExactly(group, user, "APPLIED");
    assertThat(api.json("/inventory/loads/" + group)).isEqualTo(own);
    assertThat(admin().json("/inventory/loads/" + group).isNull("sentBy")).isTrue();
    assertThat(admin().list("/inventory/loads?groupId=" + group))
        .map(load -> admin().json("/inventory/loads/" + load.getString("groupId")))
        .map(load -> load.getString("shipNode"))
        .containsExactly(node, other);
    assertThat(operator.stock(node)).isEqualTo(Map.of("A", 2));
  }

  @Test
  void senderSeesThatAnotherShipNodeIsRefusedAndCancelsItsLoad() {
    try (JMSContext jms = broker.createContext(user, PASSWORD)) {
      send(jms, message(group, "not-" + node, PARTIAL, item("A", 2)), eof(group, ""));
    }

    assertThat(sender.settled(group).getString("state")).isEqualTo("WAITING");
    assertThat(api.get("/errors?groupId=" + group).text())
        .contains("may not use the ship node not-" + node);
    String cancel = "/inventory/loads/" + group + "/cancel";
    assertThat(newUser("integration").post(cancel).status()).isEqualTo(404);
    assertThat(api.post(cancel).json().getString("state")).isEqualTo("CANCELLED");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"password\": \"another one\"}", "{\"role\": \"operator\"}"})
  void removedOrChangedUserIsCutOff(String change) {
    try (JMSContext jms = broker.createContext(user, PASSWORD)) {
      Queue queue = StockClient.queue(jms);
      (change.isEmpty() ? admin().delete("/users/" + user) : admin().put("/users/" + user, change))
          .ok();

      await()
          .atMost(Duration.ofSeconds(10))
          .untilAsserted(() ->
              assertThatThrownBy(
                      () -> jms.createProducer().send(queue, message(group, node, "", "")))
                  .isInstanceOf(JMSRuntimeException.class));
    }
    assertThatThrownBy(() -> broker.createContext(user, PASSWORD))
        .isInstanceOf(JMSSecurityRuntimeException.class);
  }

  @Test
  void wrongPasswordsAreAnsweredEverMoreSlowlyAndLockNobodyOut() {
    long lastNanos = 0;
    for (int i = 0; i < 4; i++) {
      long start = System.nanoTime();
      assertThatThrownBy(() -> broker.createContext(user, "a guess"))
          .isInstanceOf(JMSSecurityRuntimeException.class);
      lastNanos = System.nanoTime() - start;
    }

    assertThat(Duration.ofNanos(lastNanos)).isGreaterThan(Duration.ofMillis(500));
    broker.createContext(user, PASSWORD).close();
  }
}
