package org.tallyhouse.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerTest;

class OrdersIT extends ServerTest {
  private static String order(String orderNo, String rest) {
    return "<Order EnterpriseCode=\"WEB\" OrderNo=\"%s\" %s/>".formatted(orderNo, rest);
  }

  @Test
  void anOrderIsCreatedReplacedReadAndFound() {
    String orderNo = unique("2027/ä +%?#;");
    ApiClient shop = newUser("integration");

    ApiClient.Reply created = shop.post("/orders", order(orderNo, "Status=\"Created\""));
    ApiClient.Reply replaced =
        shop.post("/orders", order(orderNo, "Status=\"Shipped\" BillToID=\"Zoë\""));

    assertThat(created.status()).isEqualTo(201);
    assertThat(replaced.ok().json().getString("outcome")).isEqualTo("UPDATED");
    ApiClient.Reply read = admin().get(created.header("Location").replaceFirst(".*?/api", "")).ok();
    assertThat(read.header("Content-Type")).startsWith("application/xml");
    assertThat(read.text())
        .contains(orderNo, "Zoë", "ReasonCode=\"Created\"", "ReasonCode=\"Replaced\"");
    assertThat(admin().list("/orders?orderNo=" + ApiClient.encode(orderNo)))
        .extracting(hit -> hit.getString("status"), hit -> hit.getString("customerNo"))
        .containsExactly(tuple("Shipped", "Zoë"));
  }

  @Test
  void anOrderIsReadInItsOwnEncodingWhateverItsContentType() {
    String orderNo = unique("order");
    byte[] xml = order(orderNo, "BillToID=\"Zoë\"").getBytes(StandardCharsets.UTF_16);

    admin()
        .send(
            "POST", "/orders", "application/x-www-form-urlencoded", BodyPublishers.ofByteArray(xml))
        .ok();

    assertThat(admin().get("/orders/WEB/" + orderNo).ok().text()).contains("Zoë");
  }

  @Test
  void whatCannotBeDoneIsRefusedByCause() {
    String orderNo = unique("order");
    admin().post("/orders", order(orderNo, "")).ok();

    assertThat(admin().post("/orders", "<Order").status()).isEqualTo(400);
    assertThat(admin().get("/orders?from=soon").json().getString("detail"))
        .contains("from \"soon\"");
    assertThat(admin().get("/orders/WEB/none").status()).isEqualTo(404);
    assertThat(admin().get("/archive/orders/WEB/" + orderNo).status()).isEqualTo(404);
    assertThat(admin().post("/archive/orders/WEB/" + orderNo + "/restore").status()).isEqualTo(409);
    assertThat(admin().put("/archive/service/batches", "<Order/>").status()).isEqualTo(400);
  }

  @Test
  void rolesAreEnforced() {
    ApiClient viewer = newUser("viewer");
    ApiClient shop = newUser("integration");

    assertThat(
            Stream.of(
                viewer.post("/orders", order("1", "")),
                viewer.post("/archive/orders/WEB/1/restore"),
                shop.get("/orders"),
                shop.get("/orders/WEB/1"),
                shop.put("/archive/service/batches", "<Order/>"),
                shop.delete("/archive/service/batches")))
        .allMatch(reply -> reply.status() == 403);
  }
}
