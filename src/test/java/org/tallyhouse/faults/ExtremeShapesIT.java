package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.faults.Overload.TOLD_TO_TRY_AGAIN;
import static org.tallyhouse.faults.Overload.atOnce;
import static org.tallyhouse.faults.Overload.rest;
import static org.tallyhouse.faults.Overload.untilServed;
import static org.tallyhouse.inventory.StockXml.PARTIAL;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.platform.crash.CrashGuard;
import org.tallyhouse.platform.transfer.SlowSender;
import org.tallyhouse.staging.soap.SoapClient;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Installation;
import org.tallyhouse.testing.Programs;
import org.tallyhouse.testing.ServerProcess;

/**
 * Sends {@link Shapes}, four at once through each interface, to the packaged server in its own
 * heap. Four users send them, since one user alone could only ever fill half of the budget.
 */
@Tag("packaged")
@Tag("soak")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ExtremeShapesIT {
  private static final long SEED = Long.getLong("shapes.seed", 1);
  private static final String PASSWORD = "password of the large";
  private static final List<SoapClient> USERS = new ArrayList<>();

  private static ServerProcess server;
  private static StockClient stock;

  @BeforeAll
  static void start() {
    server =
        ServerProcess.unpack("shapes", Map.of("tallyhouse.http.patience", "PT5S"))
            .with("JVM_ARGS", "")
            .start();
    stock = new StockClient(server.installation());
    for (int i = 0; i < 4; i++) {
      USERS.add(new SoapClient(server.installation(), stock.api(), "user" + i, PASSWORD));
    }
  }

  @AfterEach
  void theServerIsStillUp() {
    assertThat(server.console())
        .as("seed %d", SEED)
        .doesNotContainPattern(" E (?!Load .* set aside)|OutOfMemory|disk may be full");
    assertThat(server.installation().isReady()).isTrue();
  }

  @AfterAll
  static void stop() {
    System.out.printf("SHAPES seed %d: %s calls were told to try again%n", SEED, TOLD_TO_TRY_AGAIN);
    server.close();
  }

  private static Shapes shapes(int sender) {
    return new Shapes(SEED * 100 + sender);
  }

  private static ApiClient api(int sender) {
    return stock.api().as("user" + sender % USERS.size(), PASSWORD);
  }

  private static SoapClient.Answer soap(int sender, String operation, Object... parameters) {
    return untilServed(
        () -> USERS.get(sender).call(operation, parameters),
        answer -> answer.http().status() == 500 && answer.faultCode().equals("TryAgain"));
  }

  private static JsonObject upload(int sender, String file) {
    return stock.settled(
        rest(() -> api(sender).post("/inventory/loads", file)).json().getString("groupId"));
  }

  private static void assertLoad(JsonObject load, String state, int differences) {
    assertThat(load.getString("state")).as("%s", load).isEqualTo(state);
    assertThat(load.getInt("differences")).isEqualTo(differences);
  }

  /** The first file has 900 MB of staged items, which is about the whole heap. */
  @Test
  @Order(Integer.MAX_VALUE - 2)
  void skewedFiles() {
    atOnce(
        4,
        i -> {
          int messages = i == 0 ? 65 : 4;
          JsonObject load =
              upload(
                  i,
                  shapes(i)
                      .skewedFile(
                          "SKEWED" + i, i == 0 ? "ApplyDifferences='N'" : PARTIAL, messages));
          assertLoad(load, i == 0 ? "REPORTED" : "APPLIED", messages * 3500);
          for (String list : List.of("items", "differences")) {
            String path =
                "/inventory/loads/%s/%s?limit=1000".formatted(load.getString("groupId"), list);
            assertThat(rest(() -> api(i).get(path)).json().getJsonArray("items")).isNotEmpty();
          }
          return load;
        });
  }

  @Test
  void oneItemThatOutgrowsTheHeapFailsItsLoadWithAReason() {
    Shapes shapes = shapes(0);
    String[] messages =
        IntStream.range(0, 24).mapToObj(_ -> shapes.longItem(0, 0, 3500)).toArray(String[]::new);

    JsonObject load = upload(0, StockXml.file("ONE-ITEM", PARTIAL, messages));

    assertLoad(load, "FAILED", 0);
    assertThat(load.getString("reason")).contains("of one item have over 96 MB");
  }

  @Test
  void largeMessagesOfSenders() {
    atOnce(
        4,
        i -> {
          Shapes shapes = shapes(i);
          String group = "LARGE" + i;
          stock.send(
              StockXml.message(group, group, PARTIAL, shapes.longItem(0, 0, 3500)),
              StockXml.message(
                  group,
                  group,
                  PARTIAL,
                  shapes.longItem(1, 0, 1) + "<!--" + shapes.wide(1) + "x".repeat(7 << 20) + "-->"),
              StockXml.eof(group, "MessageCount='2'"));
          assertLoad(stock.settled(group), "APPLIED", 3501);
          return group;
        });
  }

  /** The last readers are more than may wait, and one user's flood must not reach a till. */
  @Test
  void itemsWithManyLotsAndTooManyReaders() {
    JsonObject load = upload(0, Shapes.fileOfManyLots("LOTS"));
    String path = "/inventory/loads/" + load.getString("groupId") + "/items";

    assertThat(
            atOnce(
                4,
                _ ->
                    rest(() -> stock.api().get(path))
                        .json()
                        .getJsonArray("items")
                        .getJsonObject(0)))
        .allSatisfy(item -> assertThat(item.getJsonArray("supplies")).hasSize(10_000));
    String sale = "<Items>" + StockXml.adjustment("TILL", "A", 1, "") + "</Items>";
    List<Integer> statuses =
        atOnce(
            60,
            i ->
                (i < 56 ? api(0).get(path) : api(1).post("/inventory/adjustments", sale)).status());
    assertThat(statuses.subList(0, 56)).containsOnly(200, 503);
    assertThat(statuses.subList(56, 60)).containsOnly(200);
  }

  @Test
  void adjustmentsThatInheritLongAttributes() {
    assertThat(
            atOnce(
                4,
                i ->
                    rest(() ->
                            api(i)
                                .post(
                                    "/inventory/adjustments",
                                    shapes(i).adjustments("INHERITED" + i)))
                        .json()
                        .getJsonArray("items")
                        .size()))
        .containsOnly(10_000);
  }

  @Test
  void largestSoapCalls() {
    atOnce(
        4,
        i -> {
          String transaction = USERS.get(i).begin();
          SoapClient.Answer valid =
              soap(
                  i,
                  "SetArticleData",
                  "TransactionGuid",
                  transaction,
                  "BatchId",
                  "1",
                  "Rows",
                  shapes(i).articles(i + "-", 2000, 0));
          assertThat(valid.text("SavedCount")).isEqualTo("10000");
          SoapClient.Answer tooLong =
              soap(
                  i,
                  "SetArticleData",
                  "TransactionGuid",
                  transaction,
                  "Rows",
                  shapes(i).articles(i + "+", 1, 6400));
          assertThat(tooLong.text("RejectedCount")).isEqualTo("10000");
          return USERS.get(i).process(transaction);
        });
    assertThat(atOnce(4, i -> export(i, "Article").text("HasMore"))).containsOnly("true");
  }

  private static SoapClient.Answer export(int sender, String entity) {
    return soap(
        sender,
        "Get" + entity + "Data",
        "ExternalSystemGuid",
        USERS.get(sender).systemGuid(),
        "Take",
        10_000);
  }

  @Test
  void largestOrders() {
    atOnce(10, i -> rest(() -> api(i).post("/orders", shapes(i).order("" + i, i % 5 == 4))));

    assertThat(atOnce(4, i -> export(i, "OrderLine").text("HasMore"))).containsOnly("true");
    assertThat(
            atOnce(4, i -> rest(() -> stock.api().get("/orders/BIG/" + (i + 1))).text().length()))
        .allMatch(length -> length > 15_000_000);
  }

  @Test
  void tricklingBodiesAreGivenUp() throws IOException, InterruptedException {
    Installation at = server.installation();
    try (SlowSender call = SlowSender.soap(at, "user0", PASSWORD)) {
      assertThat(call.trickle()).contains("TryAgain", "under 8 KB/s");
    }
    for (String path : List.of("/api/orders", "/api/inventory/loads")) {
      try (SlowSender post = new SlowSender(at, path, "user0", PASSWORD, "<A>")) {
        assertThat(post.trickle()).startsWith("HTTP/1.1 408").contains("under 8 KB/s");
      }
    }
  }

  /** They are more than the server has request threads. */
  @Test
  void oneUsersSlowBodiesLeaveThreadsForTheOthers() throws IOException {
    List<SlowSender> senders = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      senders.add(
          new SlowSender(
              server.installation(),
              "/api/inventory/adjustments",
              "user0",
              PASSWORD,
              "<Items>",
              0));
    }

    api(1)
        .post(
            "/inventory/adjustments",
            "<Items>" + StockXml.adjustment("TILL", "B", 1, "") + "</Items>")
        .ok();

    List<String> answers = new ArrayList<>();
    for (SlowSender sender : senders) {
      try (sender) {
        answers.add(sender.hangUp());
      }
    }
    assertThat(answers)
        .anyMatch(answer -> answer.startsWith("HTTP/1.1 408") && answer.contains("still arriving"));
  }

  @Test
  void aReceiptOverItemsWithManyLots() {
    assertLoad(upload(0, Shapes.fileOfManyLots("RECEIPT", PARTIAL, 60)), "APPLIED", 600_000);
    String receipt =
        IntStream.range(0, 60)
            .mapToObj(i -> "<Item ItemID='I" + i + "' Quantity='-1'/>")
            .collect(
                Collectors.joining(
                    "", "<Items ShipNode='RECEIPT' OrganizationCode='O'>", "</Items>"));

    assertThat(
            atOnce(
                4,
                i ->
                    rest(() -> api(i).post("/inventory/adjustments", receipt))
                        .json()
                        .getJsonArray("items")
                        .size()))
        .containsOnly(60);
  }

  @Test
  void aStagingImportOverManyShipNodes() {
    SoapClient erp = USERS.getFirst();
    String transaction = erp.begin();
    erp.set(
            transaction,
            "Supply",
            IntStream.range(0, 1500)
                .mapToObj(i ->
                    SoapClient.element(
                        "Supply",
                        "ShipNode",
                        "STORE" + i,
                        "ItemID",
                        "A",
                        "InventoryOrganizationCode",
                        "O",
                        "Quantity",
                        1))
                .toArray(String[]::new))
        .http()
        .ok();

    erp.process(transaction);

    assertThat(stock.api().list("/inventory/supplies?shipNode=STORE1499")).hasSize(1);
  }

  /** Whatever stays behind is missing from the budget of all later work. */
  @Test
  @Order(Integer.MAX_VALUE - 1)
  void littleOfItStaysInTheHeap() {
    String jcmd = Path.of(Programs.java()).resolveSibling("jcmd").toString();
    String histogram =
        Programs.run(jcmd, Long.toString(server.handle().pid()), "GC.class_histogram");
    long liveBytes = Long.parseLong(histogram.strip().replaceFirst("(?s).*\\s", ""));
    System.out.printf("SHAPES live heap at rest: %d MB%n", liveBytes >> 20);

    // Derby's page cache alone has 192 MB.
    assertThat(liveBytes >> 20).isLessThan(450);
  }

  /** No input is known that ends the server, so the test ends it whenever the sync has begun. */
  @Test
  @Order(Integer.MAX_VALUE)
  void aSyncThatNeverSurvivesIsSetAsideAndCanBeResumed() {
    String group =
        rest(() -> api(0).post("/inventory/loads", Shapes.fileOfManyLots("CRASH")))
            .json()
            .getString("groupId");
    for (int crash = 1; crash <= CrashGuard.CRASHES; crash++) {
      String note = "(?s)the sync of load .*\\n" + crash;
      await().atMost(Duration.ofMinutes(4)).ignoreExceptions().until(() -> hasNote(note));
      server.kill();
      server.launch();
    }
    server.awaitReady();

    JsonObject aside =
        stock.awaitLoad("groupId=" + ApiClient.encode(group), load -> load.getBoolean("setAside"));
    assertThat(aside.getString("reason")).contains("crashed 3 times");
    assertThat(server.console()).contains("Load " + group + " needs an operator");

    stock.api().post("/inventory/loads/" + ApiClient.encode(group) + "/resume").ok();
    assertLoad(stock.settled(group), "REPORTED", 1_000_000);
  }

  private static boolean hasNote(String pattern) throws IOException {
    try (Stream<Path> notes = Files.list(server.installation().home().resolve("running"))) {
      for (Path note : notes.toList()) {
        if (Files.readString(note).matches(pattern)) {
          return true;
        }
      }
      return false;
    }
  }
}
