package org.tallyhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.Warehouse;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Certificates;
import org.tallyhouse.testing.Installation;
import org.tallyhouse.testing.ServerProcess;

/**
 * The zip as an administrator gets it. Its tests share one installation, and the kills come last.
 */
@Tag("packaged")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PackagedServerIT {
  private static ServerProcess server;
  private static Installation installation;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    server = ServerProcess.unpack("stock", Map.of("tallyhouse.lease", "PT4S")).start();
    installation = server.installation();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  @Order(1)
  void startAndSyncLogOnePlainLineAndNoWarning() {
    StockClient client = new StockClient(installation);
    client.drop("example.xml", Path.of("examples/stock-files/1-warehouse.xml"));

    String group = client.settledFile("example.xml").getString("groupId");

    await().until(() -> server.console().contains(group));
    assertThat(server.console().lines().filter(line -> line.contains(group)))
        .singleElement()
        .asString()
        .contains("is APPLIED: 5 supplies");
    assertThat(server.console().lines())
        .noneMatch(line -> line.matches("\\[.*?] \\w{8} \\S+ +[WE] .*|.*FFDC.*|WARNING.*"));
  }

  @Test
  @Order(2)
  void secretsAreMadeAtTheFirstStartAndKeptPrivate() throws IOException {
    try (ZipFile zip = new ZipFile("target/tallyhouse.zip")) {
      assertThat(zip.stream().map(ZipEntry::getName).filter(name -> name.startsWith("wlp/usr/")))
          .isNotEmpty()
          .noneMatch(name -> name.matches(".*(\\.p12|\\.keys|password|/logs/.+)"));
      // Liberty would put the passwords that it generates here.
      assertThat(zip.getInputStream(zip.getEntry("wlp/usr/servers/tallyhouse/server.env")))
          .hasSameContentAs(Files.newInputStream(Path.of("src/main/liberty/config/server.env")));
    }
    for (String secret : List.of("admin-password", "jms-password", "metrics-password")) {
      assertThat(Files.getPosixFilePermissions(installation.home().resolve(secret)))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
      assertThat(server.console()).doesNotContain(installation.secret(secret));
    }
  }

  @Test
  @Order(3)
  void metricsAndOpenApiAreServedOverHttps() throws Exception {
    HttpClient https =
        HttpClient.newBuilder()
            .sslContext(Certificates.trusting(installation.home().resolve("keys/server.pem")))
            .build();
    HttpRequest.Builder metrics =
        new ApiClient(installation.https(), "metrics", installation.secret("metrics-password"))
            .request("")
            .uri(installation.https().resolve("/metrics"));

    assertThat(text(https, metrics).body())
        .containsPattern("tallyhouse_loads\\{.*state=\"APPLIED\".*} 1");
    assertThat(
            text(https, HttpRequest.newBuilder(installation.https().resolve("/metrics")))
                .statusCode())
        .isEqualTo(401);
    assertThat(Stream.of("/adminCenter/", "/IBMJMXConnectorREST/mbeans"))
        .allMatch(path ->
            ApiClient.send(https, HttpRequest.newBuilder(installation.https().resolve(path)))
                    .status()
                == 404);
    assertThat(text(https, HttpRequest.newBuilder(installation.https().resolve("/openapi"))).body())
        .contains("/api/inventory/loads/{groupId}/apply");
  }

  @Test
  @Order(4)
  void killWhileReceivingAndWhileApplyingLosesNothing() throws IOException {
    Warehouse warehouse = new Warehouse("KILL", 75_000);
    StockClient client = new StockClient(installation);
    client.send(StockXml.message("by-jms", "STORE", StockXml.COMPLETE, StockXml.item("A", 1)));
    client.drop("kill.xml", warehouse.write(folder.resolve("kill.xml"), 0));

    JsonObject receiving =
        client.awaitLoad("fileName=kill.xml", load -> load.getInt("messages") > 0);
    server.kill();
    server.start();
    JsonObject applying =
        client.awaitLoad("fileName=kill.xml", load -> load.getInt("differences") > 0);
    server.kill();
    server.start();
    client.send(StockXml.eof("by-jms", ""));

    JsonObject load = client.settledFile("kill.xml");
    assertThat(receiving.getString("state") + " " + applying.getString("state"))
        .isEqualTo("RECEIVING SYNCING");
    assertThat(load.getString("state")).isEqualTo("APPLIED");
    assertThat(load.get("groupId")).isEqualTo(receiving.get("groupId"));
    assertThat(load.get("snapshotTime")).isEqualTo(receiving.get("snapshotTime"));
    warehouse.check(client.api(), 0);
    List<String> differences =
        client
            .api()
            .csv("/inventory/loads/" + load.getString("groupId") + "/differences")
            .lines()
            .skip(1)
            .toList();
    assertThat(List.of(differences.size(), Set.copyOf(differences).size()))
        .containsOnly(warehouse.supplies());
    assertThat(client.settled("by-jms").getInt("differences")).isEqualTo(1);
  }

  @Test
  @Order(5)
  @Tag("derby")
  void badSettingStopsTheStartWithItsName() throws IOException {
    server.close();
    Path settings = installation.home().resolve("tallyhouse.properties");

    Files.writeString(
        settings, "tallyhouse.inventory.guard.percent = half\n", StandardOpenOption.APPEND);
    assertThat(server.startAndFail())
        .contains("Tallyhouse cannot start. The setting tallyhouse.inventory.guard.percent");
    Files.writeString(settings, "TALLYHOUSE_HTTP_PORT=http\n", StandardOpenOption.APPEND);
    assertThat(server.startAndFail())
        .contains("(TALLYHOUSE_HTTP_PORT) is wrong: \"http\" is not a port");
  }

  private static HttpResponse<String> text(HttpClient client, HttpRequest.Builder request)
      throws Exception {
    return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
