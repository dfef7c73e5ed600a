package org.tallyhouse.inventory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.intake.table.Headings;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

/** Tables and feeds over REST, in the server. */
class TablesApiIT extends ServerTest {
  private final StockClient client = new StockClient(server());
  private final String node = unique("N");

  private ApiClient.Reply upload(String query, String contentType, byte[] file) {
    return admin()
        .send("POST", "/inventory/loads?" + query, contentType, BodyPublishers.ofByteArray(file));
  }

  private JsonObject settled(ApiClient.Reply upload) {
    return client.settled(upload.ok().json().getString("groupId"));
  }

  @Test
  void badRowOfAnUploadIsReadAndMendedAsARow() {
    String query =
        "ShipNode=%s&InventoryOrganizationCode=SHOP&ApplyDifferences=Y&SnapshotTime=%s"
            .formatted(node, TestNode.minute(0).atOffset(ZoneOffset.ofHours(1)));
    JsonObject load =
        settled(
            upload(
                query,
                "text/csv; charset=windows-1252",
                "SKU;Qty\nCAFÉ;5\nB;viel\n".getBytes(ISO_8859_1)));
    assertThat(Instant.parse(load.getString("snapshotTime"))).isEqualTo(TestNode.minute(0));
    String errors = "/errors?text=viel&groupId=" + load.getString("groupId");
    JsonObject error =
        await().until(() -> admin().list(errors), found -> !found.isEmpty()).getFirst();
    assertThat(error.getJsonArray("problems").getJsonObject(0).getInt("line")).isEqualTo(3);

    String path = "/errors/" + error.getInt("id");
    ApiClient.Reply rows = admin().get(path + "/message");
    assertThat(rows.header("Content-Type")).startsWith("text/plain");
    admin()
        .send(
            "PUT",
            path + "/message",
            "text/csv",
            BodyPublishers.ofString(rows.text().replace("viel", "7")))
        .ok();
    admin().post(path + "/reprocess").ok();

    assertThat(client.settled(load.getString("groupId")).getString("state")).isEqualTo("APPLIED");
    assertThat(client.stock(node)).isEqualTo(Map.of("CAFÉ", 5, "B", 7));
  }

  @Test
  void feedIsMadeUsedAndDeleted() throws IOException {
    String feed = "/inventory/feeds/" + node;
    admin()
        .put(
            feed,
            "{\"defaults\": {\"ShipNode\": \"%s\", \"InventoryOrganizationCode\": \"SHOP\", \"ApplyDifferences\": \"Y\"}}"
                .formatted(node))
        .ok();
    assertThat(admin().put(feed, admin().get(feed).text()).ok().json())
        .isEqualTo(admin().json(feed));
    assertThat(admin().put(feed, "{\"decimalmark\": \",\"}").status()).isEqualTo(400);

    Path workbook = Path.of("src/test/resources/cases/tables/same/workbook.xlsx");
    Files.copy(
        workbook, server().home().resolve("inventory/in").resolve(node).resolve(node + ".xlsx"));
    JsonObject load = client.settledFile(node + ".xlsx");
    assertThat(Stream.of("state", "feed").map(load::getString)).containsExactly("APPLIED", node);
    assertThat(client.stock(node)).containsEntry("00417", 1200).hasSize(3);
    assertThat(admin().list("/inventory/feeds?limit=1"))
        .extracting(one -> one.getString("name"))
        .contains(node);

    admin().delete(feed).ok();
    assertThat(
            upload(
                    "fileName=a.xlsx&feed=" + node,
                    "application/octet-stream",
                    Files.readAllBytes(workbook))
                .status())
        .isEqualTo(400);
  }

  @Test
  void everyAttributeCanBeAParameterAndABadOneIsRefused() {
    byte[] table = "SKU,Qty\nA,1\n".getBytes(UTF_8);

    ApiClient.Reply misspelled = upload("Shipnode=" + node, "text/csv", table);
    assertThat(misspelled.status()).isEqualTo(400);
    assertThat(misspelled.text())
        .contains(
            Headings.ATTRIBUTES.stream().filter(name -> !name.equals(Headings.ITEM)).toList());
    assertThat(upload("ApplyDifferences=maybe", "text/csv", table).text())
        .contains("must be Y or N");
  }
}
