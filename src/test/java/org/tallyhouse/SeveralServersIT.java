package org.tallyhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.staging.soap.SoapClient.element;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.console.ConsoleClient;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.Warehouse;
import org.tallyhouse.staging.soap.SoapClient;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.BrokerProcess;
import org.tallyhouse.testing.Cluster;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.ServerProcess;

/** Two packaged servers of different rollout versions, on one database, broker and drop folder. */
@Tag("packaged")
@Tag("external")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SeveralServersIT {
  private static final String IMPORT = "/agents/STAGING_IMPORT";

  private static Cluster cluster;
  private static ServerProcess older;
  private static ServerProcess newer;
  private static StockClient stock;

  @TempDir Path folder;

  @BeforeAll
  static void startTogether() throws IOException {
    cluster =
        new Cluster(
            "several",
            Postgres.shared().createDatabase(),
            Stream.of("1", "2")
                .map(version -> Map.of("yfs.rollout.version", version, "tallyhouse.lease", "PT4S"))
                .toList());
    older = cluster.servers().get(0);
    newer = cluster.servers().get(1);
    stock = new StockClient(newer.installation());
    // A sender that comes first has the broker make a queue that would not keep the order.
    stock.send(StockXml.message("early", "EARLY", StockXml.COMPLETE, StockXml.item("A", 1)));
    cluster.start();
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  @Order(1)
  void aQueuedMessageIsDatedByItsArrivalAtTheBroker() {
    assertThat(older.console() + newer.console()).doesNotContainPattern(" [WE] ");
    cluster.servers().forEach(server -> server.signal("STOP"));
    stock.send(
        StockXml.message("queued", "QUEUED", StockXml.COMPLETE, StockXml.item("A", 1)),
        StockXml.eof("queued", ""),
        StockXml.eof("early", ""));
    Instant sent = Instant.now();
    cluster.servers().forEach(server -> server.signal("CONT"));

    assertThat(Instant.parse(stock.settled("queued").getString("snapshotTime"))).isBefore(sent);
    assertThat(stock.settled("early").getString("state")).isEqualTo("APPLIED");
  }

  @Test
  @Order(2)
  void theBrokersValidatedUserIsTheSenderAndHasTheirShipNodesEnforced() {
    String user =
        """
        {"name": "wms", "password": "not the broker's", "role": "integration", "shipNodes": ["OWN"]}\
        """;
    stock.api().post("/users", user).ok();
    try (var broker = new ActiveMQConnectionFactory(newer.installation().brokerUrl());
        JMSContext jms = broker.createContext("wms", BrokerProcess.PASSWORD)) {
      JMSProducer producer =
          jms.createProducer()
              .setProperty("JMSXUserID", "admin")
              .setProperty("TallyhouseSender", "admin");
      for (String node : List.of("OWN", "FOREIGN")) {
        producer.send(
            StockClient.queue(jms),
            StockXml.message(node, node, StockXml.PARTIAL, StockXml.item("A", 1)));
        producer.send(StockClient.queue(jms), StockXml.eof(node, ""));
      }
    }

    assertThat(Stream.of("OWN", "FOREIGN").map(stock::settled))
        .map(load -> load.getString("sentBy") + " " + load.getString("state"))
        .containsExactly("wms APPLIED", "wms WAITING");
    stock.api().post("/inventory/loads/FOREIGN/cancel").ok();
  }

  @Test
  @Order(2)
  void eachDroppedFileIsTakenOnceAndBothServersSync() throws IOException {
    List<String> nodes = IntStream.range(0, 24).mapToObj(i -> "DROP-" + i).toList();
    for (String node : nodes) {
      stock.drop(node, new Warehouse(node, 600).write(folder.resolve(node), 0));
    }

    for (String node : nodes) {
      assertThat(stock.settledFile(node).getInt("differences")).isEqualTo(1200);
      assertThat(stock.api().list("/inventory/loads?shipNode=" + node)).hasSize(1);
    }
    assertThat(List.of(older.console(), newer.console()))
        .allMatch(log -> log.contains("of ship node DROP-"));
  }

  @Test
  @Order(3)
  void anEofWithNoCountIsNeverAheadOfItsMessages() {
    List<String> groups = IntStream.range(0, 15).mapToObj(i -> "ORDER-" + i).toList();
    stock.asFeeder(
        JMSContext.SESSION_TRANSACTED,
        jms -> {
          for (String group : groups) {
            for (int i = 0; i < 5; i++) {
              jms.createProducer()
                  .send(
                      StockClient.queue(jms),
                      StockXml.message(
                          group,
                          group,
                          StockXml.COMPLETE,
                          StockXml.items(100 * i, 100 * i + 100, 1)));
            }
            jms.createProducer().send(StockClient.queue(jms), StockXml.eof(group, ""));
          }
          jms.commit();
        });

    assertThat(groups).allMatch(group -> stock.settled(group).getInt("differences") == 500);
  }

  @Test
  @Order(4)
  void theCallsOfATransactionAndASessionGoToAnyServer() {
    SoapClient one = new SoapClient(older.installation(), "any");
    SoapClient other = one.at(newer.installation());
    String transaction = one.begin();
    one.set(transaction, "Article", article("A")).http().ok();
    assertThat(other.set(transaction, "Article", article("B"), article("A")).text("Error"))
        .contains("duplicate");
    assertThat(one.set(transaction, "Article", article("B")).text("Error")).contains("duplicate");
    assertThat(other.process(transaction).text("CreatedCount")).isEqualTo("2");

    ConsoleClient browser = new ConsoleClient(older.installation().http());
    browser.logIn("admin", Cluster.ADMIN_PASSWORD);
    browser.get(newer.installation().http() + "loads").ok();
  }

  @Test
  @Order(5)
  void readinessFollowsTheBrokerAndFilesWaitForIt() throws IOException {
    cluster.broker().close();
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> !older.installation().isReady() && !newer.installation().isReady());
    stock.drop("waits", new Warehouse("WAITS", 10).write(folder.resolve("waits"), 0));
    stock.awaitLoad("fileName=waits", _ -> true);

    cluster.broker().start();

    cluster.servers().forEach(ServerProcess::awaitReady);
    assertThat(stock.settledFile("waits").getString("state")).isEqualTo("APPLIED");
    stock.send(
        StockXml.message("after", "AFTER", StockXml.COMPLETE, StockXml.item("A", 1)),
        StockXml.eof("after", ""));
    assertThat(stock.settled("after").getString("state")).isEqualTo("APPLIED");
  }

  @Test
  @Order(6)
  void eachVersionTakesItsOwnRowsAndTheNewBaseWhatIsLeft() throws IOException {
    ApiClient admin = stock.api();
    SoapClient viaOlder = new SoapClient(older.installation(), "v1");
    SoapClient viaNewer = new SoapClient(newer.installation(), "v2");
    admin.put(IMPORT + "/criteria?rolloutVersion=2", "{\"IsBaseVersion\": \"N\"}").ok();
    String first = oneArticle(viaOlder, "V1");
    String second = oneArticle(viaNewer, "V2");
    viaOlder.process(first);
    viaNewer.process(second);
    await().untilAsserted(() -> assertThat(older.console()).contains(first).doesNotContain(second));
    await().untilAsserted(() -> assertThat(newer.console()).contains(second).doesNotContain(first));

    admin.post(IMPORT + "/pause").ok();
    String leftOver = oneArticle(viaOlder, "LEFT");
    viaOlder.commit(leftOver).http().ok();
    Warehouse warehouse = new Warehouse("LEFT", 40_000);
    byte[] file = Files.readAllBytes(warehouse.write(folder.resolve("left"), 0));
    new StockClient(older.installation()).upload("left", file).ok();
    older.kill();
    admin.post(IMPORT + "/resume").ok();

    assertThat(stock.settledFile("left").getInt("differences")).isEqualTo(warehouse.supplies());
    await().atMost(Duration.ofSeconds(30)).until(() -> stranded(admin) == 1);
    admin.put(IMPORT + "/criteria?rolloutVersion=2", "{\"IsBaseVersion\": \"Y\"}").ok();
    assertThat(viaOlder.at(newer.installation()).process(leftOver).text("CreatedCount"))
        .isEqualTo("1");
    assertThat(stranded(admin)).isZero();
    await()
        .until(() ->
            newer.installation().home().resolve("inventory/work").toFile().list().length == 0);
  }

  private static int stranded(ApiClient admin) {
    return admin.list("/rollout").stream()
        .mapToInt(version -> version.getInt("strandedJobs"))
        .sum();
  }

  private static String oneArticle(SoapClient client, String number) {
    String transaction = client.begin();
    client.set(transaction, "Article", article(number)).http().ok();
    return transaction;
  }

  private static String article(String number) {
    return element("Article", "ArticleNo", number, "Name", "Name");
  }
}
