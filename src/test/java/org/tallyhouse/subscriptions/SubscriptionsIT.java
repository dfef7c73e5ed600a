package org.tallyhouse.subscriptions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.inventory.StockXml.adjustment;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.json.Json;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.changes.Mirror;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

class SubscriptionsIT extends ServerTest {
  private final String node = unique("SUB");

  private Map<String, String> stock() {
    return Mirror.of(admin().list("/inventory/supplies?limit=1000&shipNode=" + node)).supplies();
  }

  private static void awaitDelivery(String subscription) {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> admin().json(subscription).getInt("backlog") == 0);
  }

  @Test
  void aUrlGetsSignedChangesAndOnlyAnAdminSetsOrSeesIt() throws IOException {
    try (WebhookReceiver shop = new WebhookReceiver()) {
      String path = shop.subscribe(admin(), node, node);
      ApiClient operator = newUser("operator");
      assertThat(operator.post(path + "/test").ok().json().getBoolean("delivered")).isTrue();
      operator.post(path + "/pause").ok();
      admin().post("/inventory/adjustments", adjustment(node, "Ä\"1", 4, "")).ok();
      assertThat(operator.json(path).getInt("backlog")).isOne();

      operator.post(path + "/resume").ok();
      awaitDelivery(path);

      assertThat(shop.mirror.supplies()).hasSize(1).isEqualTo(stock());
      JsonObject event = shop.calls.getLast().event();
      assertThat(event.keySet()).containsExactly("type", "timestamp", "data");
      assertThat(event.getString("type")).isEqualTo("stock.changed");
      assertThat(admin().get("/subscriptions").text())
          .contains(shop.url())
          .doesNotContain("whsec_");
      assertThat(operator.get("/subscriptions").text()).contains(node).doesNotContain("t0ken");
      assertThat(
              List.of(
                  operator.put(path, "{\"url\": \"http://localhost/\"}"),
                  operator.post(
                      "/subscriptions", "{\"name\": \"x\", \"url\": \"http://localhost/\"}"),
                  operator.post(path + "/secret"),
                  operator.delete(path),
                  newUser("viewer").post(path + "/pause"),
                  newUser("integration").get(path)))
          .allMatch(reply -> reply.status() == 403);
      admin().delete(path).ok();
      assertThat(admin().get(path).status()).isEqualTo(404);
    }
  }

  @Test
  void aQueueGetsALargeCountWholeAndInOrder() {
    String details =
        "{\"name\": \"%s\", \"events\": \"stock\", \"queue\": \"shop.%1$s\", \"shipNodes\": [\"%1$s\"], \"batchSize\": 900}";
    JsonObject made = admin().post("/subscriptions", details.formatted(node)).ok().json();
    assertThat(made.isNull("secret")).isTrue();
    Mirror mirror = new Mirror();

    try (ActiveMQConnectionFactory broker = new ActiveMQConnectionFactory(server().brokerUrl());
        JMSContext jms =
            broker.createContext("subscriber", server().secret("jms-subscriber-password"));
        JMSConsumer consumer = jms.createConsumer(jms.createQueue("shop." + node))) {
      new StockClient(server())
          .sync(StockXml.file(node, StockXml.COMPLETE, StockXml.items(0, 2500, 5)));
      admin().post("/inventory/adjustments", adjustment(node, "I7", -1, "")).ok();
      for (int changes = 0; changes < 2501; ) {
        JsonArray data =
            Json.createReader(new StringReader(consumer.receiveBody(String.class, 60_000)))
                .readObject()
                .getJsonArray("data");
        data.getValuesAs(JsonObject.class).forEach(mirror::takeInOrder);
        changes += data.size();
      }
    }

    assertThat(mirror.supplies()).isEqualTo(stock());
    admin().delete("/subscriptions/" + made.get("id")).ok();
  }

  @Test
  void badTermsAreRefusedWithTheirCause() {
    Map.of(
            "'events': ['stock']", "Give a url or a queue",
            "'url': 'http://localhost/', 'queue': 'q'", "a url or a queue",
            "'url': 'file:///etc/hosts'", "is not an address",
            "'url': 'https://shop:secret@localhost/'", "holds a user",
            "'queue': 'LoadInventoryMismatch'", "begin with neither",
            "'queue': 'a::b'", "letters, digits",
            "'queue': 'q', 'events': ['orders']", "takes only",
            "'queue': 'q', 'shipNode': 'N'", "is not known",
            "'queue': 'q', 'batchSize': 0", "batchSize")
        .forEach((fields, cause) -> {
          ApiClient.Reply reply =
              admin()
                  .post("/subscriptions", ("{'name': 'bad', " + fields + "}").replace('\'', '"'));
          assertThat(reply.status()).as(fields).isEqualTo(400);
          assertThat(reply.json().getString("detail")).contains(cause);
        });
  }
}
