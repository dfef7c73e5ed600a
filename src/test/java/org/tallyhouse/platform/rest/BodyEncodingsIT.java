package org.tallyhouse.platform.rest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.adjustment;
import static org.tallyhouse.inventory.StockXml.file;
import static org.tallyhouse.inventory.StockXml.item;

import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

/** Every kind of body is read in the encoding that its request names, and in no other. */
class BodyEncodingsIT extends ServerTest {
  private final StockClient client = new StockClient(server());
  private final String name = unique("N");

  private static ApiClient.Reply postLatin1(String path, String contentType, String body) {
    return admin().send("POST", path, contentType, BodyPublishers.ofString(body, ISO_8859_1));
  }

  /** Posts a body with an é on its second line: as UTF-8, which it is not, and then as Latin-1. */
  private static ApiClient.Reply refusedUntilNamed(String path, String type, String body) {
    ApiClient.Reply refused = postLatin1(path, type, body);
    assertThat(refused.status()).as(refused.text()).isEqualTo(400);
    assertThat(refused.json().getString("detail")).contains("not valid UTF-8 at line 2", "E9");
    return postLatin1(path, type + "; charset=ISO-8859-1", body).ok();
  }

  @Test
  void adjustmentIsDecodedStrictly() {
    refusedUntilNamed(
        "/inventory/adjustments",
        "text/xml",
        "\n" + adjustment(name, "Café", "2.9999999999999996", ""));

    assertThat(client.stock(name)).isEqualTo(Map.of("Café", 3));
  }

  @Test
  void orderIsDecodedStrictly() {
    refusedUntilNamed(
        "/orders",
        "application/xml",
        "<Order EnterpriseCode='" + name + "' OrderNo='1'\nBillToID='René'/>");

    assertThat(admin().get("/orders/" + name + "/1").text()).contains("René");
  }

  @Test
  void jsonIsDecodedStrictly() {
    refusedUntilNamed(
        "/users",
        "application/json",
        "{\"name\": \"" + name + "\", \"role\": \"viewer\",\n\"password\": \"café crème\"}");

    assertThat(admin().as(name, "café crème").get("/inventory/nodes").status()).isEqualTo(200);
  }

  @Test
  void uploadIsReadInItsCharset() {
    String xml = file(name, PARTIAL, item("Café", "4.000000000000001"));
    String unnamed = postLatin1("/inventory/loads", "text/xml", xml).json().getString("groupId");
    assertThat(client.settled(unnamed).getString("reason")).contains("not valid UTF-8 at line 2");
    assertThat(postLatin1("/inventory/loads", "text/xml; charset=ansi", xml).status())
        .isEqualTo(400);

    client.settled(
        postLatin1("/inventory/loads", "text/xml; charset=latin1", xml)
            .json()
            .getString("groupId"));

    assertThat(client.stock(name)).isEqualTo(Map.of("Café", 4));
  }

  @Test
  void addressThatIsNotUtf8IsRefused() {
    for (String path : List.of("/inventory/supplies?itemId=Caf%E9", "/inventory/nodes/Caf%E9")) {
      ApiClient.Reply reply = admin().get(path);
      assertThat(reply.status()).as(path + " " + reply.text()).isEqualTo(400);
    }
    assertThat(admin().get("/inventory/supplies?itemId=Caf%C3%A9").status()).isEqualTo(200);
  }
}
