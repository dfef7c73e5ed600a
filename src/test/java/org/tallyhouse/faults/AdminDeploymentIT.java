package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Queue;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.Warehouse;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Certificates;
import org.tallyhouse.testing.Installation;
import org.tallyhouse.testing.Programs;
import org.tallyhouse.testing.ServerProcess;

/** An administrator puts the WAR on a stock Open Liberty, and replaces it under traffic. */
@Tag("packaged")
@Tag("soak")
class AdminDeploymentIT {
  private static final String PASSWORD = "server-admin";
  private static final String APPLICATION =
      "mbeans/"
          + ApiClient.encode(
              "WebSphere:name=tallyhouse,service=com.ibm.websphere.application.ApplicationMBean")
          + "/operations/";
  private static final String SERVER_XML =
      """
      <server>
        <include location="tallyhouse/tallyhouse.xml"/>
        %s
      </server>
      """;
  private static final String WEB_APPLICATION =
      "<webApplication id='tallyhouse' location='tallyhouse.war' contextRoot='/'/>";
  private static final String SENDER =
      "{\"name\": \"broker-user\", \"password\": \"its own password\", \"role\": \"integration\"}";

  private Installation installation;
  private HttpClient https;

  @Test
  void uploadDeployAndRedeploy(@TempDir Path folder) throws Exception {
    try (ServerProcess server = stockLiberty()) {
      server.launch();
      Path certificate = installation.home().resolve("keys/server.pem");
      await().atMost(Duration.ofMinutes(3)).until(() -> server.console().contains("CWWKF0011I"));
      https =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .sslContext(Certificates.trusting(certificate))
              .build();
      assertThat(
              ApiClient.send(
                      https,
                      HttpRequest.newBuilder(
                          installation.https().resolve("/IBMJMXConnectorREST/mbeans")))
                  .status())
          .isEqualTo(401);

      uploadWar();
      upload("server.xml", BodyPublishers.ofString(SERVER_XML.formatted(WEB_APPLICATION)));
      await()
          .atMost(Duration.ofMinutes(3))
          .until(() -> server.console().contains("CWWKZ0001I: Application tallyhouse"));
      server.awaitReady();

      Traffic traffic = Traffic.ofEveryKind(List.of(installation), 1);
      StockClient stock = new StockClient(installation);
      Warehouse warehouse = new Warehouse("LARGE", 100_000);
      stock.api().post("/users", SENDER).ok();
      try (var broker = new ActiveMQConnectionFactory(installation.brokerUrl());
          JMSContext earlier = broker.createContext("broker-user", "its own password")) {
        Queue queue = StockClient.queue(earlier);
        stock.drop("large", warehouse.write(folder.resolve("large"), 0));
        for (String progress : List.of("messages", "differences")) {
          assertThat(
                  StockClient.rests(
                      stock.awaitLoad("fileName=large", load -> load.getInt(progress) > 0)))
              .isFalse();
          operate("stop");
          await()
              .atMost(Duration.ofMinutes(1))
              .untilAsserted(() ->
                  assertThat(threads(server))
                      .doesNotContain(
                          "org.tallyhouse.platform", "org.tallyhouse.agents", "\"tallyhouse-"));
          uploadWar();
          operate("start");
          await()
              .atMost(Duration.ofMinutes(2))
              .ignoreExceptions()
              .until(() -> stock.api().get("/agents").status() == 200);
        }
        assertThatThrownBy(() -> earlier.createProducer().send(queue, "<EOF/>"))
            .isInstanceOf(JMSRuntimeException.class);
        broker.createContext("broker-user", "its own password").close();
        assertThat(stock.settledFile("large").getInt("differences"))
            .isEqualTo(warehouse.supplies());
        System.out.println("FAULTS two redeployments: " + traffic.stopAndCheck(installation));
      } finally {
        traffic.stop();
      }
      warehouse.check(stock.api(), 0);
      assertThat(threads(server)).containsOnlyOnce("\"tallyhouse-agent-ticks\"");
      assertThat(stock.api().list("/rollout").getFirst().getInt("liveServers")).isOne();
      // A timer that had outlived its application would fail each second.
      assertThat(server.console()).doesNotContain("CNTR0333W", "CNTR0179W", "AgentTimer");
    }
  }

  /** The whole runtime as it is published, with a new server and the shipped folder in it. */
  private ServerProcess stockLiberty() throws IOException {
    Path folder = Path.of("target/packaged/stock-liberty").toAbsolutePath();
    FileUtils.deleteDirectory(folder.toFile());
    Path runtime = Path.of("target/liberty/wlp").toAbsolutePath();
    ProcessBuilder create =
        new ProcessBuilder(runtime.resolve("bin/server").toString(), "create", "tallyhouse");
    create.environment().put("WLP_USER_DIR", folder.toString());
    Programs.run(create);
    Path config = folder.resolve("servers/tallyhouse");
    FileUtils.copyDirectory(
        runtime.resolve("usr/servers/tallyhouse/tallyhouse").toFile(),
        config.resolve("tallyhouse").toFile());
    Files.writeString(
        config.resolve("jvm.options"), "-Xmx1g\n-javaagent:tallyhouse/tallyhouse-launch.jar\n");
    Files.writeString(config.resolve("server.xml"), SERVER_XML.formatted(""));
    installation = Installation.create(folder.resolve("home"), Map.of("osi.archive.enabled", "Y"));
    return new ServerProcess(runtime, installation, folder.resolve("console.log"))
        .with("WLP_USER_DIR", folder.toString())
        .with("TALLYHOUSE_SERVER_ADMIN_PASSWORD", PASSWORD);
  }

  private static String threads(ServerProcess server) {
    return Programs.run(
        Path.of(Programs.java()).resolveSibling("jcmd").toString(),
        Long.toString(server.handle().pid()),
        "Thread.print");
  }

  private void uploadWar() throws IOException {
    upload("apps/tallyhouse.war", BodyPublishers.ofFile(Path.of("target/tallyhouse.war")));
  }

  private void upload(String name, HttpRequest.BodyPublisher content) {
    post(
        "file/" + ApiClient.encode("${server.config.dir}/" + name),
        "application/octet-stream",
        content);
  }

  private void operate(String operation) {
    post(
        APPLICATION + operation,
        "application/json",
        BodyPublishers.ofString("{\"params\":[],\"signature\":[]}"));
  }

  private void post(String path, String type, HttpRequest.BodyPublisher body) {
    HttpRequest.Builder request =
        new ApiClient(installation.https(), "admin", PASSWORD).request("");
    ApiClient.send(
            https,
            request
                .uri(installation.https().resolve("/IBMJMXConnectorREST/" + path))
                .header("Content-Type", type)
                .POST(body))
        .ok();
  }
}
