package org.tallyhouse.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.adjustment;
import static org.tallyhouse.inventory.StockXml.item;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.demo.ShopExample;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

/** Availability and the change feed, as a shop calls them. */
class StockOutIT extends ServerTest {
  private final StockClient client = new StockClient(server());
  private final String node = unique("OUT");
  private final String item = unique("ITEM");

  private void receive(String shipNode, int quantity) {
    admin().post("/inventory/adjustments", adjustment(shipNode, item, quantity, "")).ok();
  }

  private static JsonObject first(JsonObject list) {
    return list.getJsonArray("items").getJsonObject(0);
  }

  @Test
  void aShopSeesWhatItsOwnNodesHaveAndSellsOnlyThat() {
    client.sync(
        StockXml.file(
            node,
            COMPLETE,
            item(item, 7) + item(item, 40, "SupplyType='INTRANSIT' ETA='2031-03-01'")));
    receive(node + "b", 100);
    JsonObject settings =
        admin()
            .put("/inventory/nodes/" + node, "{\"safetyStock\": 2, \"sellable\": true}")
            .ok()
            .json();
    assertThat(settings.getInt("safetyStock")).isEqualTo(2);
    ApiClient shop = newUser("integration", node);

    String expected =
        """
        {"items":[{"itemId":"%s","inventoryOrganizationCode":"ACME","unitOfMeasure":"EACH",%s,\
        "nodes":[{"shipNode":"%s",%2$s}]},{"itemId":"none","inventoryOrganizationCode":null,\
        "unitOfMeasure":null,"available":0,"infinite":false,"incoming":0,"eta":null,"nodes":[]}]}\
        """
            .formatted(
                item,
                "\"available\":5,\"infinite\":false,\"incoming\":40,\"eta\":\"2031-03-01\"",
                node);
    assertThat(shop.get("/inventory/availability?itemId=%s&itemId=none".formatted(item)).text())
        .isEqualTo(expected);
    String basket =
        "{\"itemIds\": [\"%s\", \"none\"], \"shipNodes\": [\"%s\"]}".formatted(item, node);
    assertThat(newUser("viewer").post("/inventory/availability", basket).text())
        .isEqualTo(expected);
    assertThat(shop.get("/inventory/availability?itemId=A&shipNode=" + node + "b").status())
        .isEqualTo(403);

    ApiClient.Reply refused =
        shop.post(
            "/inventory/adjustments",
            "<Items OnlyIfAvailable='Y'>" + adjustment(node, item, -6, "") + "</Items>");
    assertThat(refused.status()).isEqualTo(409);
    assertThat(refused.json().getString("detail")).contains("asked for 6 EACH, with 5 available");

    admin().put("/inventory/nodes/" + node, "{\"sellable\": false}").ok();
    assertThat(first(admin().json("/inventory/availability?itemId=" + item)).getInt("available"))
        .isEqualTo(100);
  }

  @Test
  void aBasketThatIsEmptyMisspelledOrTooLargeIsRefused() {
    String tooMany =
        IntStream.rangeClosed(0, 1000)
            .mapToObj(i -> "\"" + i + "\"")
            .collect(Collectors.joining(","));

    assertThat(admin().get("/inventory/availability").status()).isEqualTo(400);
    assertThat(
            admin()
                .post("/inventory/availability", "{\"itemIds\": [\"A\"], \"shipNode\": [\"N\"]}")
                .json()
                .getString("detail"))
        .contains("\"shipNode\" is not known");
    assertThat(admin().post("/inventory/availability", "{\"itemIds\": [").status()).isEqualTo(400);
    assertThat(
            admin()
                .post("/inventory/availability", "{\"itemIds\": [\"A\"], \"shipNodes\": []}")
                .text())
        .contains("names none");
    assertThat(admin().post("/inventory/availability", "{\"itemIds\": [" + tooMany + "]}").status())
        .isEqualTo(413);
  }

  @Test
  void aNodeIsRetiredOnceItIsEmpty() {
    receive(node, 1);
    assertThat(admin().delete("/inventory/nodes/" + node).status()).isEqualTo(409);
    receive(node, -1);

    assertThat(admin().delete("/inventory/nodes/" + node).ok().json().getBoolean("retired"))
        .isTrue();
    assertThat(admin().list("/inventory/nodes?retired=Y"))
        .anyMatch(one -> one.getString("shipNode").equals(node));
  }

  @Test
  void moreWaitingReadersThanThreadsAreWokenOnlyByTheirOwnNodes() {
    ApiClient shop = newUser("integration", node);
    String now = shop.json("/inventory/changes?after=now").getString("next");
    HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    List<CompletableFuture<HttpResponse<String>>> waiting = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      waiting.add(
          http.sendAsync(
              shop.request("/inventory/changes?wait=100&after=" + now).build(),
              HttpResponse.BodyHandlers.ofString()));
      shop.json("/inventory/changes?after=" + now);
    }
    receive(node + "b", 1);
    assertThat(shop.json("/inventory/changes?wait=1&after=" + now).getJsonArray("items")).isEmpty();
    assertThat(waiting).noneMatch(CompletableFuture::isDone);

    receive(node, 3);

    JsonObject page = shop.json("/inventory/changes?after=" + now);
    assertThat(waiting)
        .allSatisfy(call -> assertThat(call.join().body()).isEqualTo(page.toString()));
    JsonObject change = first(page);
    assertThat(change).containsAllEntriesOf(first(shop.json("/inventory/supplies")));
    assertThat(List.of(change.getInt("held"), change.getInt("new"), change.getString("cause")))
        .containsExactly(0, 3, "ADJUSTMENT");
    assertThat(shop.json("/inventory/changes").getJsonArray("items")).containsExactly(change);
    assertThat(shop.get("/inventory/changes?shipNode=" + node + "b").status()).isEqualTo(403);
    assertThat(shop.get("/inventory/changes?after=yesterday").status()).isEqualTo(400);
  }

  @Test
  void aWaitingReaderWhoHasLostTheNodeGetsNothingOfIt() {
    admin()
        .post(
            "/users",
            "{\"name\": \"%s\", \"password\": \"shop's password\", \"role\": \"integration\", \"shipNodes\": [\"%1$s\"]}"
                .formatted(node))
        .ok();
    ApiClient shop = admin().as(node, "shop's password");
    String now = shop.json("/inventory/changes?after=now").getString("next");
    CompletableFuture<ApiClient.Reply> waiting =
        CompletableFuture.supplyAsync(() -> shop.get("/inventory/changes?wait=5&after=" + now));
    shop.json("/inventory/changes?wait=1&after=" + now);

    admin().delete("/users/" + node).ok();
    receive(node, 3);

    assertThat(waiting.join().text()).doesNotContain(item);
  }

  @Test
  void theExampleKeepsItsCopyInStepAcrossAKill(@TempDir Path folder) throws IOException {
    String user =
        "{\"name\": \"%s\", \"password\": \"shop's password\", \"role\": \"integration\", \"shipNodes\": [\"%1$s\"]}";
    admin().post("/users", user.formatted(node)).ok();
    Path copy = folder.resolve("stock.txt");

    for (int held = 0; held < 4; held += 2) {
      receive(node, 1);
      ShopExample example =
          new ShopExample(Path.of("."), server().http(), node, "shop's password", copy);
      try (example) {
        awaitQuantity(copy, held + 1);
        receive(node, 1);
        awaitQuantity(copy, held + 2);
      }
    }
    assertThat(folder.resolve("shop-mirror.log"))
        .content()
        .doesNotContain("Copied")
        .contains("2 -> 3", "3 -> 4");
  }

  private void awaitQuantity(Path copy, int quantity) {
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() ->
            assertThat(copy)
                .content()
                .containsPattern("^.+\\R" + quantity + "\t.*" + item + ".*\\R$"));
  }
}
