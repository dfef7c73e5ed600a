package org.tallyhouse.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.BrokerProcess;
import org.tallyhouse.testing.Certificates;
import org.tallyhouse.testing.Installation;
import org.tallyhouse.testing.Programs;
import org.tallyhouse.testing.ServerProcess;

/**
 * One installation with awkward settings, Admin Center and an output folder of its own. It fails to
 * start twice, and then runs for the remaining tests.
 */
@Tag("packaged")
@Tag("derby")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LauncherIT {
  private static final String SYSTEM_PROPERTIES =
      "/IBMJMXConnectorREST/mbeans/java.lang:type=Runtime/attributes/SystemProperties";

  @TempDir static Path folder;
  private static ServerProcess server;
  private static Installation installation;
  private static BrokerProcess broker;
  private static HttpClient https;

  /** Has what Liberty, MicroProfile Config, XML and a URL would each read as their own syntax. */
  private static String password(String user) {
    return "{a}secret-of-" + user + "\\n ${user.home}${unknown} <&\"%2F+,;=";
  }

  @BeforeAll
  static void install() {
    server =
        ServerProcess.unpack("launcher", Map.of())
            .with("WLP_OUTPUT_DIR", folder.resolve("out put").toString());
    installation = server.installation();
    for (String user : List.of("ADMIN", "SERVER_ADMIN", "METRICS", "KEYSTORE", "DB")) {
      server.with("TALLYHOUSE_" + user + "_PASSWORD", password(user));
    }
  }

  @AfterAll
  static void stop() {
    server.kill();
    if (broker != null) {
      broker.close();
    }
  }

  private static ApiClient.Reply get(String user, String password, String path) {
    ApiClient client = new ApiClient(installation.https(), user, password);
    return ApiClient.send(https, client.request("").uri(installation.https().resolve(path)));
  }

  @Test
  @Order(1)
  void takenJmsPortEndsTheServerWithAMessage() throws IOException {
    try (ServerSocket taken =
        new ServerSocket(installation.jmsPort(), 1, InetAddress.getLoopbackAddress())) {
      assertThat(server.startAndFail())
          .contains("Tallyhouse cannot start. The broker cannot start")
          .contains("localhost:" + taken.getLocalPort());
    }
  }

  @Test
  @Order(2)
  void outsideBrokerThatIsDownEndsTheServerWithAMessage() {
    server.with("TALLYHOUSE_BROKER_URL", "tcp://127.0.0.1:" + Programs.freePort());

    assertThat(server.startAndFail())
        .contains("Tallyhouse cannot start. The broker at TALLYHOUSE_BROKER_URL cannot be used");
  }

  @Test
  @Order(3)
  void everyValueReachesItsUserUnchanged() throws Exception {
    broker = new BrokerProcess(folder.resolve("broker"));
    Files.writeString(
        installation.home().resolve("database/derby.properties"),
        "derby.connection.requireAuthentication=true\nderby.user.tallyhouse="
            + password("DB").replace("\\", "\\\\"));
    String parameters =
        "?enabledProtocols=TLSv1.2,TLSv1.3&trustStorePassword=secret-of-trust%3D%3D";
    server
        .with("TALLYHOUSE_BROKER_URL", "tcp://127.0.0.1:" + broker.port() + parameters)
        .with("TALLYHOUSE_BROKER_USER", "${user.name}")
        .with("TALLYHOUSE_BROKER_PASSWORD", BrokerProcess.PASSWORD)
        .start();
    https =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(Certificates.trusting(installation.home().resolve("keys/server.pem")))
            .build();

    StockClient stock =
        new StockClient(
            installation, new ApiClient(installation.http(), "admin", password("ADMIN")));
    assertThat(
            stock
                .sync(StockXml.file("N", StockXml.COMPLETE, StockXml.item("A", 1)))
                .getString("state"))
        .isEqualTo("APPLIED");
    assertThat(folder.resolve("out put/tallyhouse/logs/messages.log"))
        .content()
        .doesNotContain("secret-of", "CWWKS1859E");
  }

  @Test
  @Order(4)
  void userMetricsReadsMetricsAndNothingElse() {
    ApiClient.Reply metrics = get("metrics", password("METRICS"), "/metrics").ok();

    assertThat(metrics.text()).contains("tallyhouse_loads");
    String cookies =
        metrics.headers().allValues("Set-Cookie").stream()
            .map(cookie -> cookie.replaceFirst(";.*", ""))
            .collect(Collectors.joining("; "));
    HttpRequest.Builder withCookies =
        HttpRequest.newBuilder(installation.https().resolve(SYSTEM_PROPERTIES))
            .header("Cookie", cookies);
    assertThat(ApiClient.send(https, withCookies).status()).isEqualTo(401);
    assertThat(get("metrics", "wrong", "/metrics").status()).isEqualTo(401);
    for (String path :
        List.of(
            SYSTEM_PROPERTIES, "/IBMJMXConnectorREST/mbeans", "/ibm/api/config", "/api/users")) {
      assertThat(get("metrics", password("METRICS"), path).status()).as(path).isEqualTo(401);
    }
    assertThat(get("metrics", password("METRICS"), "/adminCenter/").header("Location"))
        .contains("login");
  }

  @Test
  @Order(5)
  void noSecretStandsInASystemProperty() throws IOException {
    assertThat(get("admin", password("SERVER_ADMIN"), SYSTEM_PROPERTIES).ok().text())
        .contains("tallyhouse.http.port")
        .doesNotContain("secret-of", "{a}", "{xor}", installation.secret("keys/ltpa-password"));
    assertThat(Files.getPosixFilePermissions(installation.home().resolve("run")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }
}
