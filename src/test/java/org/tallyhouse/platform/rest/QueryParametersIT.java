package org.tallyhouse.platform.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.file;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.items;

import jakarta.json.JsonObject;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

/** What the REST API makes of a request's query. */
class QueryParametersIT extends ServerTest {
  private final StockClient client = new StockClient(server());
  private final String node = unique("N");

  private static String refusal(ApiClient.Reply reply) {
    assertThat(reply.status()).as(reply.text()).isEqualTo(400);
    return reply.json().getString("detail");
  }

  @Test
  void everyPublishedCallRefusesAnUnknownParameter() {
    JsonObject paths =
        ApiClient.send(admin().request("").uri(server().http().resolve("/openapi?format=json")))
            .ok()
            .json()
            .getJsonObject("paths");
    assertThat(paths).hasSizeGreaterThan(40);

    paths.forEach((path, calls) -> {
      String address = path.replaceFirst("^/api", "").replaceAll("\\{[^}]+}", "1");
      for (String method : calls.asJsonObject().keySet()) {
        ApiClient.Reply reply =
            admin()
                .send(
                    method.toUpperCase(Locale.ROOT),
                    address + "?colour=red",
                    "application/json",
                    BodyPublishers.noBody());
        assertThat(refusal(reply)).as(method + " " + path).contains("\"colour\" is not known");
      }
    });
  }

  @Test
  void misspelledFilterOfABulkActionChangesNothing() {
    String groupId = client.sync(file(node, "", item("A", 1))).getString("groupId");

    assertThat(refusal(admin().post("/inventory/loads/cancel?state=REPORTED&shipnode=other")))
        .contains("\"shipnode\" is not known", "shipNode");
    assertThat(client.settled(groupId).getString("state")).isEqualTo("REPORTED");
  }

  @Test
  void repeatedParameterIsRefusedAndASpareAmpersandIsNot() {
    assertThat(refusal(admin().get("/inventory/supplies?itemId=A&itemId=B")))
        .isEqualTo("The query parameter \"itemId\" is given 2 times, but takes one value.");
    assertThat(refusal(admin().get("/errors?limit=1&limit=1"))).contains("\"limit\"");
    assertThat(admin().get("/errors?&limit=1&&state=&").status()).isEqualTo(200);
  }

  @Test
  void onlyListsTakePaging() {
    assertThat(refusal(admin().post("/inventory/loads/cancel?state=HELD&limit=1")))
        .contains("\"limit\" is not known");
  }

  @Test
  void suppliesOfOneTypeArePagedAcrossThoseOfOtherTypes() {
    String inTransit = "SupplyType='INTRANSIT'";
    client.sync(
        file(
            node,
            COMPLETE,
            items(0, 2500, 1),
            item("A", 2, inTransit) + item("I2", 3, inTransit) + item("Z", 4, inTransit)));
    String list = "/inventory/supplies?shipNode=" + node + "&supplyType=";

    for (int limit : List.of(1, 2, 100)) {
      assertThat(admin().list(list + "intransit&limit=" + limit))
          .extracting(supply -> supply.getInt("quantity"))
          .containsExactly(2, 3, 4);
    }
    assertThat(admin().list(list + "ONHAND&limit=1000")).hasSize(2500).doesNotHaveDuplicates();
    assertThat(admin().list(list + "INTRANSIT&itemId=I2")).hasSize(1);
    assertThat(admin().csv(list + "INTRANSIT").lines()).hasSize(4);
  }
}
