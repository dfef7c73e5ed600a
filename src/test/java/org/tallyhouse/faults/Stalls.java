package org.tallyhouse.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonValue;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.BrokerProcess;
import org.tallyhouse.testing.Installation;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.Programs;

/**
 * Faults in which something neither fails nor goes on. Each checks that the server still answers.
 */
final class Stalls {
  /**
   * Well over every deadline of the product, and well under what a stall without one would take.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  private static final int CALLERS = 45;

  private final Installation server;

  /** Installs the {@link HangingAgent}, so the server must not have started yet. */
  Stalls(Installation server) throws IOException {
    this.server = server;
    String agent = HangingAgent.class.getName();
    String file = agent.replace('.', '/') + ".class";
    Path jar = Files.createDirectories(server.home().resolve("extensions")).resolve("hanging.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream code = HangingAgent.class.getResourceAsStream("/" + file)) {
      out.putNextEntry(new JarEntry(file));
      code.transferTo(out);
      out.putNextEntry(new JarEntry("META-INF/services/" + AbstractAgent.class.getName()));
      out.write(agent.getBytes(UTF_8));
    }
  }

  void silenceDatabase(Postgres postgres) {
    Programs.whileFrozen(
        postgres::processes,
        () -> {
          assertThat(readiness()).isEqualTo(503);
          assertThat(atOnce(CALLERS, () -> server.admin().get("/inventory/loads").status()))
              .containsOnly(503);
        });
  }

  /** The silence lasts until the client has given its connections up. */
  void silenceBroker(BrokerProcess broker) {
    Programs.whileFrozen(
        () -> List.of(broker.handle()),
        () -> {
          assertThat(readiness()).isEqualTo(503);
          assertThat(atOnce(CALLERS, () -> sell("BESIDE-BROKER").status())).containsOnly(200);
          Sender.pause(Duration.ofSeconds(65));
          assertThat(readiness()).isEqualTo(503);
        });
  }

  /**
   * One set of criteria hangs with a ship node that tills want, and two hang on 20 threads each.
   */
  void hangAgent() {
    ApiClient admin = server.admin();
    sell("HELD").ok();
    Map<String, String> criteria =
        Map.of(
            "WITH_NODE",
            "\"ShipNode\": \"HELD\"",
            "WIDE_1",
            "\"Threads\": \"20\"",
            "WIDE_2",
            "\"Threads\": \"20\"");
    criteria.forEach(this::startHanging);
    Sender.pause(Duration.ofSeconds(1));

    CompletableFuture<List<Integer>> tills =
        inBackground(() -> atOnce(CALLERS, () -> sell("HELD").status()));
    Sender.pause(Duration.ofSeconds(1));
    assertOthersAreServed();
    assertThat(tills.join()).contains(200).isSubsetOf(200, 503);

    criteria.keySet().forEach(id -> admin.post("/agents/" + id + "/pause").ok());
    criteria.keySet().forEach(id -> awaitRun(id, "INTERRUPTED"));
    assertThat(admin.list("/agents/WITH_NODE/failures").getFirst().getString("cause"))
        .contains("ShipNodeLockLimit");
    int sold = 1 + Collections.frequency(tills.join(), 200);
    assertThat(new StockClient(server).stock("HELD")).isEqualTo(Map.of("A", -sold));
  }

  /**
   * An operator has let a hanging job keep its ship node, and the agent's count of jobs hangs too.
   */
  void holdShipNode() {
    ApiClient admin = server.admin();
    sell("KEPT").ok();
    startHanging("NO_COUNT", "\"ShipNode\": \"KEPT\", \"ShipNodeLockLimit\": \"60\"");
    Sender.pause(Duration.ofSeconds(1));

    CompletableFuture<List<Integer>> tills =
        inBackground(() -> atOnce(CALLERS, () -> sell("KEPT").status()));
    CompletableFuture<List<Integer>> readers =
        inBackground(
            () -> atOnce(CALLERS, () -> admin.get("/inventory/supplies?shipNode=KEPT").status()));
    Sender.pause(Duration.ofSeconds(1));
    assertOthersAreServed();
    assertThat(tills).as("the tills, which wait meanwhile").isNotDone();
    assertThat(tills.join()).containsOnly(503);
    assertThat(readers.join()).isSubsetOf(200, 503);
    assertThat(admin.json("/agents/NO_COUNT").get("pendingJobs")).isIn(null, JsonValue.NULL);

    admin.post("/agents/NO_COUNT/pause").ok();
    awaitRun("NO_COUNT", "INTERRUPTED");
    assertThat(new StockClient(server).stock("KEPT")).isEqualTo(Map.of("A", -1));
  }

  private void assertOthersAreServed() {
    assertThat(readiness()).isEqualTo(200);
    assertThat(atOnce(1, () -> sell("FREE").status())).containsOnly(200);
    assertThat(atOnce(1, () -> server.admin().get("/orders").status())).containsOnly(200);
  }

  private void startHanging(String id, String criteria) {
    String json = "{\"id\": \"%s\", \"agent\": \"HANGING\", \"criteria\": {%s}}";
    server.admin().post("/agents", json.formatted(id, criteria)).ok();
    server.admin().post("/agents/" + id + "/trigger").ok();
    awaitRun(id, "RUNNING");
  }

  private void awaitRun(String id, String state) {
    await()
        .atMost(PATIENCE)
        .until(() -> !server.admin().list("/agents/" + id + "/runs?state=" + state).isEmpty());
  }

  /**
   * Clients announce large bodies and send them at 2 KB a second, while others send large ones too.
   */
  void trickleBodies() {
    AtomicBoolean done = new AtomicBoolean();
    List<CompletableFuture<Boolean>> clients =
        Stream.generate(() -> inBackground(() -> trickleUntil(done))).limit(6).toList();
    try {
      Sender.pause(Duration.ofSeconds(2));
      String padded =
          "<Items>"
              + StockXml.adjustment("BESIDE-SLOW", "A", 1, "")
              + " ".repeat(1 << 20)
              + "</Items>";
      assertThat(atOnce(4, () -> server.admin().post("/inventory/adjustments", padded).status()))
          .containsOnly(200);
      assertThat(readiness()).isEqualTo(200);
    } finally {
      done.set(true);
    }
    clients.forEach(CompletableFuture::join);
  }

  /** Returns false if the server has hung up first. */
  private boolean trickleUntil(AtomicBoolean done) {
    String login =
        Base64.getEncoder()
            .encodeToString(("admin:" + server.secret("admin-password")).getBytes(UTF_8));
    String head =
        "POST /api/inventory/adjustments HTTP/1.1\r\nHost: localhost\r\nAuthorization: Basic "
            + login
            + "\r\nContent-Type: application/xml\r\nContent-Length: 8000000\r\n\r\n<Items>";
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.httpPort())) {
      socket.getOutputStream().write((head + " ".repeat(300_000)).getBytes(UTF_8));
      while (!done.get()) {
        socket.getOutputStream().write(" ".repeat(200).getBytes(UTF_8));
        Sender.pause(Duration.ofMillis(100));
      }
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  private ApiClient.Reply sell(String node) {
    return server
        .admin()
        .post(
            "/inventory/adjustments",
            "<Items>" + StockXml.adjustment(node, "A", -1, "") + "</Items>");
  }

  private int readiness() {
    return atOnce(
            1,
            () ->
                ApiClient.send(HttpRequest.newBuilder(server.http().resolve("/health/ready")))
                    .status())
        .getFirst();
  }

  /** Makes calls side by side, and fails unless each is answered. */
  private static List<Integer> atOnce(int callers, Supplier<Integer> call) {
    List<CompletableFuture<Integer>> calls =
        Stream.generate(() -> inBackground(call).orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS))
            .limit(callers)
            .toList();
    return calls.stream().map(CompletableFuture::join).toList();
  }

  private static <T> CompletableFuture<T> inBackground(Supplier<T> call) {
    return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
  }
}
