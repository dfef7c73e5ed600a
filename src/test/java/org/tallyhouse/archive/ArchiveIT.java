package org.tallyhouse.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.archive.ArchiveFixture.lines;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ExampleJar;
import org.tallyhouse.testing.ServerProcess;

/** Two packaged servers: one archives in process, and is the other's Archive Service too. */
@Tag("packaged")
@Tag("external")
class ArchiveIT {
  private static final String PASSWORD = "the archive's pässword";
  private static final String EXAMPLE = "/orders/WEB/100234";

  private static ServerProcess vault;
  private static ServerProcess shop;

  @BeforeAll
  static void start() throws IOException {
    vault =
        ServerProcess.unpack(
            "archive-vault",
            Map.of(
                "osi.archive.enabled", "Y",
                "osi.archive.order.orderLine.batch.size", "20",
                "order_archive_additional_part_name", "payment"));
    Path certificate = vault.installation().home().resolve("keys/server.pem");
    shop =
        ServerProcess.unpack(
            "archive-shop",
            Map.of(
                "osi.archive.enabled", "Y",
                "osi.archive.order.additional.parts", "YFS_PAYMENT",
                "osi.archive.order.part.YFS_PAYMENT.name", "payment",
                "osi.archive.order.orderLine.batch.size", "1",
                "osi.order.service.url", vault.installation().https().toString(),
                "osi.order.service.user", "shop",
                "osi.order.service.password", PASSWORD,
                "osi.order.service.certificate", certificate.toString()));
    ExampleJar.install("gift-messages", "target/tallyhouse-api.jar", shop.installation().home());
    CompletableFuture<ServerProcess> starting = CompletableFuture.supplyAsync(vault::start);
    await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(certificate));
    shop.start();
    String user =
        "{\"name\": \"shop\", \"password\": \"" + PASSWORD + "\", \"role\": \"operator\"}";
    starting.join().installation().admin().post("/users", user).ok();
  }

  @AfterAll
  static void stop() {
    Stream.of(shop, vault).filter(Objects::nonNull).parallel().forEach(ServerProcess::close);
  }

  @Test
  void inProcess() {
    ApiClient admin = vault.installation().admin();
    String order =
        "<Order EnterpriseCode='OWN' OrderNo='1' Status='Closed'>" + lines(45) + "</Order>";
    admin.post("/orders", order).ok();
    String xml = admin.get("/orders/OWN/1").ok().text();

    archive(admin, "OWN");

    assertThat(batches(admin, "/orders/OWN/1"))
        .containsExactly("orderLine [20, 40, 45]", "orderAudit [1]", "order [1]");
    assertThat(admin.list("/archive/orders/OWN/1/parts/orderLine?limit=7")).hasSize(45);
    assertThat(admin.get("/orders/OWN/1").ok().text()).isEqualTo(xml);
    assertThat(admin.post("/orders", order).status()).isEqualTo(409);
    admin.post("/archive/orders/OWN/1/restore").ok();
    assertThat(admin.get("/orders/OWN/1").ok().text()).isEqualTo(xml);
  }

  @Test
  void overHttpsWithUserExits() throws IOException {
    ApiClient admin = shop.installation().admin();
    ApiClient keeper = vault.installation().admin();
    admin.post("/orders", Files.readString(Path.of("examples/orders/order.xml"))).ok();
    String xml = admin.get(EXAMPLE).ok().text();

    archive(admin, "WEB");

    assertThat(batches(admin, EXAMPLE))
        .containsExactly(
            "orderLine [1, 2]", "orderAudit [1]", "payment [1]", "externalData [2]", "order [1]")
        .isEqualTo(batches(keeper, EXAMPLE));
    assertThat(admin.get("/archive" + EXAMPLE + "/parts/externalData").text())
        .contains("Happy birthday!");
    assertThat(admin.get(EXAMPLE).ok().text()).isEqualTo(xml);

    admin.post("/archive" + EXAMPLE + "/restore").ok();
    assertThat(admin.get(EXAMPLE).ok().text()).isEqualTo(xml);
    assertThat(keeper.get("/archive" + EXAMPLE).status()).isEqualTo(404);

    archive(admin, "WEB");
    assertThat(batches(admin, EXAMPLE)).contains("externalData [2]");
    keeper.delete("/users/shop").ok();
    assertThat(admin.get(EXAMPLE).json().getString("detail"))
        .contains("The Archive Service at", "401");
  }

  /** Archives the one order of an enterprise. */
  private static void archive(ApiClient admin, String enterprise) {
    admin.put("/agents/ORDER_ARCHIVE/criteria", "{\"RetentionDays\": \"0\"}").ok();
    admin.post("/agents/ORDER_ARCHIVE/trigger").ok();
    await()
        .atMost(Duration.ofSeconds(40))
        .untilAsserted(() -> {
          JsonObject agent = admin.json("/agents/ORDER_ARCHIVE");
          assertThat(admin.list("/orders?status=archived&enterpriseCode=" + enterprise))
              .as("%s", agent)
              .hasSize(1);
          assertThat(agent.getString("state")).isEqualTo("IDLE");
        });
  }

  /** Each part with the last records of its batches. */
  private static List<String> batches(ApiClient client, String order) {
    return client
        .json("/archive" + order)
        .getJsonArray("parts")
        .getValuesAs(JsonObject.class)
        .stream()
        .map(part ->
            part.getString("name")
                + " "
                + part.getJsonArray("batches")
                    .getValuesAs((JsonObject batch) -> batch.getInt("lastRecord")))
        .toList();
  }
}
