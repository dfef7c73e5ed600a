package org.tallyhouse.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Installation;

/** Feeds a running server with stock as its users do, and reads what came of it. */
public record StockClient(Installation server, ApiClient api) {
  private static final Set<String> BUSY = Set.of("RECEIVING", "SYNCING");

  public StockClient(Installation server) {
    this(server, server.admin());
  }

  /** Puts a file in the drop folder in one move. */
  public void drop(String name, Path file) {
    try {
      Path in = server.home().resolve("inventory/in");
      Files.move(Files.copy(file, in.resolve(name + ".part")), in.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ApiClient.Reply upload(String name, byte[] file) {
    return api.send(
        "POST",
        "/inventory/loads?fileName=" + ApiClient.encode(name),
        "application/xml",
        BodyPublishers.ofByteArray(file));
  }

  /** Uploads a file, and returns its load once it rests. */
  public JsonObject sync(String xml) {
    return settled(upload("stock.xml", xml.getBytes(UTF_8)).ok().json().getString("groupId"));
  }

  /** Runs JMS calls as the broker's user feeder. */
  public void asFeeder(int sessionMode, Consumer<JMSContext> calls) {
    try (ActiveMQConnectionFactory broker = new ActiveMQConnectionFactory(server.brokerUrl());
        JMSContext jms =
            broker.createContext("feeder", server.secret("jms-password"), sessionMode)) {
      calls.accept(jms);
    }
  }

  public static Queue queue(JMSContext jms) {
    return jms.createQueue("LoadInventoryMismatch");
  }

  public void send(String... messages) {
    asFeeder(
        JMSContext.AUTO_ACKNOWLEDGE,
        jms -> Stream.of(messages).forEach(text -> jms.createProducer().send(queue(jms), text)));
  }

  /** Waits for the newest load that a query finds to meet a condition. */
  public JsonObject awaitLoad(String query, Predicate<JsonObject> condition) {
    return await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .atMost(Duration.ofSeconds(Long.getLong("test.patience.seconds", 120)))
        .until(
            () ->
                api.json("/inventory/loads?limit=1&" + query)
                    .getJsonArray("items")
                    .getValuesAs(JsonObject.class),
            loads -> !loads.isEmpty() && condition.test(loads.getFirst()))
        .getFirst();
  }

  public static boolean rests(JsonObject load) {
    return !BUSY.contains(load.getString("state"));
  }

  public JsonObject settled(String groupId) {
    return awaitLoad("groupId=" + ApiClient.encode(groupId), StockClient::rests);
  }

  public JsonObject settledFile(String name) {
    return awaitLoad("fileName=" + ApiClient.encode(name), StockClient::rests);
  }

  /** A node's quantities, summed by item. */
  public Map<String, Integer> stock(String shipNode) {
    return api
        .list("/inventory/supplies?limit=1000&shipNode=" + ApiClient.encode(shipNode))
        .stream()
        .collect(
            Collectors.toMap(
                supply -> supply.getString("itemId"),
                supply -> supply.getInt("quantity"),
                Integer::sum));
  }
}
