package org.tallyhouse.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.file;
import static org.tallyhouse.inventory.StockXml.item;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

/** Files, uploads and the REST API, in the real server. */
class StockApiIT extends ServerTest {
  private static final Path CASES = Path.of("src/test/resources/cases/inventory");

  private final StockClient client = new StockClient(server());
  private final String node = unique("N");

  @Test
  void droppedFileIsStagedSyncedAndPutAway() {
    client.drop("prefixed.xml", CASES.resolve("same/prefixed.xml"));

    JsonObject load = client.settledFile("prefixed.xml");

    assertThat(load.getString("state")).isEqualTo("APPLIED");
    assertThat(Stream.of("messages", "items", "supplies", "differences").map(load::getInt))
        .containsExactly(2, 2, 3, 3);
    String path = "/inventory/loads/" + load.getString("groupId");
    assertThat(admin().list(path + "/items?limit=1"))
        .extracting(item -> item.getString("itemId"))
        .containsExactly("00417", "Café & Té");
    assertThat(admin().list(path + "/differences?limit=2"))
        .extracting(row ->
            row.get("held")
                + " "
                + row.get("counted")
                + " "
                + row.get("new")
                + " "
                + row.getString("reasonCode"))
        .containsExactlyInAnyOrder("0 1200 1200 COUNT", "0 40 40 COUNT", "0 12.5 12.5 COUNT");
    assertThat(admin().list("/inventory/supplies?limit=1&shipNode=prefixed&itemId=00417"))
        .extracting(supply -> supply.getString("eta", "none"))
        .containsExactlyInAnyOrder("none", "2027-02-01");
    await()
        .until(() ->
            server()
                    .home()
                    .resolve("inventory/done")
                    .toFile()
                    .list((_, name) -> name.startsWith("prefixed.xml"))
                    .length
                == 1);
  }

  @Test
  void uploadAnswersWithTheLoadsAddressWhateverItsContentType() {
    String group = node + "/ü?#";
    byte[] xml =
        file(node, COMPLETE + " YantraMessageGroupID='" + group + "'", item("A&amp;B+%", 1))
            .getBytes(UTF_8);

    ApiClient.Reply reply =
        admin()
            .send(
                "POST",
                "/inventory/loads",
                "application/x-www-form-urlencoded",
                HttpRequest.BodyPublishers.ofByteArray(xml));

    assertThat(reply.status()).isEqualTo(202);
    assertThat(
            admin().json(reply.header("Location").replaceFirst(".*?/api", "")).getString("groupId"))
        .isEqualTo(group);
    assertThat(client.settled(group).getString("state")).isEqualTo("APPLIED");
    assertThat(client.stock(node)).isEqualTo(Map.of("A&B+%", 1));
  }

  @Test
  void operatorFixesAnErrorAndTheLoadFinishes() throws IOException {
    ApiClient operator = newUser("operator");
    String group =
        client
            .upload("n.xml", Files.readAllBytes(CASES.resolve("refused/ambiguous-number.xml")))
            .json()
            .getString("groupId");
    assertThat(client.settled(group).getString("state")).isEqualTo("WAITING");
    List<JsonObject> errors =
        operator.list("/errors?state=open&text=COULD+BE+1200&groupId=" + group);
    assertThat(errors).extracting(error -> error.getString("messageType")).containsExactly("Items");
    String error = "/errors/" + errors.getFirst().getInt("id");

    operator
        .put(
            error + "/message",
            operator.get(error + "/message").ok().text().replace("1,200", "1200"))
        .ok();
    assertThat(newUser("viewer").post(error + "/reprocess").status()).isEqualTo(403);
    assertThat(operator.post("/errors/reprocess?groupId=" + group).ok().json().getInt("fixed"))
        .isEqualTo(2);

    assertThat(client.settled(group).getString("state")).isEqualTo("APPLIED");
    assertThat(client.stock("ambiguous-number")).containsEntry("00417", 1240);
    assertThat(operator.get(error + "/message?version=1").text()).contains("1,200");
    assertThat(operator.post(error + "/ignore").status()).isEqualTo(409);
  }

  @Test
  void reportedLoadIsAppliedLaterAndCannotThenBeCancelled() {
    String group = client.sync(file(node, "", item("A", 4))).getString("groupId");
    assertThat(client.stock(node)).isEmpty();

    admin().post("/inventory/loads/" + group + "/apply").ok();

    assertThat(client.settled(group).getString("decidedBy")).isEqualTo("admin");
    assertThat(client.stock(node)).isEqualTo(Map.of("A", 4));
    assertThat(admin().post("/inventory/loads/" + group + "/cancel").status()).isEqualTo(409);
    assertThat(admin().post("/inventory/loads/cancel").status()).isEqualTo(400);
  }

  @Test
  void adjustmentsAndLoadsShowInTheHistoryAndItsCsvIsSafe() {
    client.sync(file(node, COMPLETE, item("=1+1", 4)));
    String sale =
        "<Items>"
            + StockXml.adjustment(node, "=1+1", -6, "AdjustmentID='T1' ReasonText='@till'")
            + "</Items>";

    assertThat(admin().post("/inventory/adjustments", sale).ok().text()).contains("\"new\":-2");
    admin().post("/inventory/adjustments", sale).ok();
    assertThat(admin().post("/inventory/adjustments", sale.replace("-6", "-7")).status())
        .isEqualTo(409);

    String from = Instant.now().minusSeconds(600).atOffset(ZoneOffset.ofHours(2)).toString();
    assertThat(admin().list("/inventory/history?limit=1&itemId=%3D1%2B1&from=" + from))
        .extracting(change ->
            change.getString("cause")
                + " "
                + change.getInt("change")
                + " "
                + change.getString("user"))
        .containsExactly("ADJUSTMENT -6 admin", "LOAD 4 admin");
    assertThat(admin().csv("/inventory/history?shipNode=" + node))
        .contains(",'=1+1,", ",-6,4,-6,-2,", "'@till");
    assertThat(admin().list("/inventory/history?limit=2"))
        .extracting(change -> change.getString("shipNode"))
        .contains(node);
    assertThat(admin().list("/inventory/history?to=2020-01-01&shipNode=" + node)).isEmpty();
    assertThat(admin().csv("/inventory/supplies?shipNode=" + node).lines())
        .hasSize(2)
        .first()
        .asString()
        .startsWith("ShipNode,ItemID,");
  }

  @Test
  void integrationUserKeepsToItsShipNodesAndItsOwnLoads() {
    StockClient own = new StockClient(server(), newUser("integration", node));
    String others = client.sync(file(node + "b", COMPLETE, item("B", 1))).getString("groupId");

    assertThat(own.sync(file(node, COMPLETE, item("A", 1))).getString("state"))
        .isEqualTo("APPLIED");

    assertThat(
            own.upload("b.xml", file(node + "b", COMPLETE, item("B", 2)).getBytes(UTF_8)).status())
        .isEqualTo(403);
    assertThat(
            own.api()
                .post("/inventory/adjustments", StockXml.adjustment(node + "b", "B", 1, ""))
                .status())
        .isEqualTo(403);
    assertThat(own.api().get("/inventory/loads/" + others + "/items").status()).isEqualTo(404);
    assertThat(own.api().list("/inventory/loads")).hasSize(1);
    assertThat(own.api().list("/inventory/supplies"))
        .extracting(supply -> supply.getString("shipNode"))
        .containsExactly(node);
  }

  @Test
  void nodeSettingsAreCheckedAndKept() {
    assertThat(
            admin()
                .put("/inventory/nodes/" + node, "{\"zone\": \"Mars\"}")
                .json()
                .getString("detail"))
        .contains("not a time zone");

    admin()
        .put(
            "/inventory/nodes/" + node, "{\"countLag\": \"90\", \"supplyTypes\": \"onhand, held\"}")
        .ok();

    JsonObject settings = admin().json("/inventory/nodes/" + node);
    assertThat(settings.getString("countLag") + " " + settings.getString("supplyTypes"))
        .isEqualTo("PT1H30M HELD,ONHAND");
  }

  @Test
  void filterThatMatchesNothingGivesAnEmptyList() {
    for (String list : List.of("/inventory/loads", "/inventory/supplies", "/inventory/history")) {
      assertThat(admin().get(list + "?shipNode=nowhere").ok().text())
          .isEqualTo("{\"items\":[],\"next\":null}");
    }
  }
}
