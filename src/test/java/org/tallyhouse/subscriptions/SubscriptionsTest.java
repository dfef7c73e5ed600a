package org.tallyhouse.subscriptions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.InventoryRig.soon;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.adjustment;
import static org.tallyhouse.inventory.StockXml.items;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.access.Caller;
import org.tallyhouse.agents.AgentRig;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.changes.Mirror;
import org.tallyhouse.inventory.changes.StockChange;
import org.tallyhouse.inventory.purge.HistoryPurge;
import org.tallyhouse.launch.SelfSignedCertificate;
import org.tallyhouse.subscriptions.delivery.SubscriptionFollowers;

@Tag("database")
class SubscriptionsTest {
  private static final String PURGE = "INVENTORY_HISTORY_PURGE";

  private final InventoryRig rig = new InventoryRig(Map.of());
  private final WebhookReceiver shop = new WebhookReceiver();
  private final List<SubscriptionRig> servers = new ArrayList<>();

  SubscriptionsTest() throws IOException {}

  @AfterEach
  void stop() {
    servers.forEach(SubscriptionRig::close);
    shop.close();
    rig.close();
  }

  private SubscriptionRig server(Map<String, String> settings) {
    servers.add(new SubscriptionRig(rig, settings));
    return servers.getLast();
  }

  private void receive(String node, int quantity) {
    rig.adjust(adjustment(node, "A", quantity, ""));
  }

  private void assertInStep(String... shipNodes) {
    assertThat(shop.mirror.supplies()).isNotEmpty().isEqualTo(Mirror.of(rig, shipNodes).supplies());
  }

  @Test
  void aFailingReceiverGetsTheSameEventAfterGrowingDelaysAndLosesNothing() {
    SubscriptionRig server = server(Map.of());
    long id = server.subscribe(shop, 4, "N");
    shop.answer = _ -> 500;
    rig.count("N", PARTIAL, items(0, 2, 1));
    server.await(id, one -> one.failures() > 0);
    rig.count("N", PARTIAL, items(2, 11, 1));
    receive("ELSEWHERE", 1);

    for (int failures = 3; failures < 9; failures++) {
      int expected = failures;
      SubscriptionView failing =
          server.await(
              id,
              one -> {
                if (one.failures() < expected && one.nextTryAt().isAfter(rig.clock.instant())) {
                  rig.clock.advance(Duration.between(rig.clock.instant(), one.nextTryAt()));
                }
                return one.failures() == expected;
              });
      assertThat(Duration.between(failing.failedAt(), failing.nextTryAt()))
          .hasSeconds(Math.min(60, 1 << (failures - 1)));
      assertThat(failing.failure()).isEqualTo("The receiver answered 500.");
      assertThat(failing.backlog()).isEqualTo(11);
    }
    assertThat(shop.calls.stream().map(call -> call.id() + call.body()).distinct()).hasSize(1);

    shop.answer = _ -> 200;
    rig.clock.advance(Duration.ofDays(1));
    assertThat(server.awaitDelivery(id).state()).isEqualTo(SubscriptionView.State.ACTIVE);
    assertInStep("N");
  }

  @Test
  void aSlowReceiverDelaysNoOtherAndIsGivenUp() throws IOException {
    SubscriptionRig server = server(Map.of("tallyhouse.webhook.timeout", "PT3S"));
    CompletableFuture<Integer> never = new CompletableFuture<>();
    try (WebhookReceiver slow = new WebhookReceiver()) {
      slow.answer = _ -> never.join();
      long slowId = server.subscribe(slow, 10);
      long id = server.subscribe(shop, 10);
      receive("N", 1);
      soon().until(() -> !slow.calls.isEmpty());

      receive("N", 1);
      server.awaitDelivery(id);
      assertInStep();
      assertThat(server.await(slowId, one -> one.failures() > 0).failure()).contains("within PT3S");
    } finally {
      never.complete(500);
    }
  }

  @Test
  void aRedirectIsAFailureAndAnEventThatIsTooLargeShrinks() {
    SubscriptionRig server = server(Map.of());
    long id = server.subscribe(shop, 1000);
    shop.answer = _ -> 307;
    assertThat(server.subscriptions.test(Caller.SYSTEM, id).failure())
        .contains("307", "not followed")
        .doesNotContain(WebhookReceiver.SECRET_REPLY);
    assertThat(shop.calls).hasSize(1);

    shop.answer = call -> call.event().getJsonArray("data").size() > 30 ? 413 : 204;
    rig.count("N", PARTIAL, items(0, 100, 1));

    assertThat(server.awaitDelivery(id).batchSize()).isEqualTo(25);
    assertInStep();
  }

  @Test
  void afterTwoRotationsTheFormerSecretsSignForADay() {
    SubscriptionRig server = server(Map.of());
    long id = server.subscribe(shop, 10);
    String former = shop.secret;
    server.subscriptions.rotateSecret(Caller.SYSTEM, id);
    shop.secret = server.subscriptions.rotateSecret(Caller.SYSTEM, id).secret();

    assertThat(server.subscriptions.test(Caller.SYSTEM, id).delivered()).isTrue();
    assertThat(shop.calls.getLast().isSignedWith(former)).isTrue();
    rig.clock.advance(Duration.ofHours(25));
    assertThat(server.subscriptions.test(Caller.SYSTEM, id).delivered()).isTrue();
    assertThat(shop.calls.getLast().isSignedWith(former)).isFalse();
    assertThat(server.subscriptions.get(Caller.SYSTEM, id).secret()).isNull();
  }

  @Test
  void allStockIsSentWhenAskedForAndWhenNodesAreAdded() {
    SubscriptionRig server = server(Map.of());
    rig.count("N", PARTIAL, items(0, 25, 1));
    receive("ADDED", 3);
    long id = server.subscribe(shop, 10, "N");
    shop.answer =
        call -> {
          if (call.event().containsKey("resend")) {
            rig.adjust(adjustment("N", "I0", 1, ""), adjustment("N", "I9", 1, ""));
          }
          return 204;
        };

    server.subscriptions.resend(Caller.SYSTEM, id);
    server.awaitDelivery(id);
    assertInStep("N");

    server.subscriptions.change(
        Caller.SYSTEM, id, new SubscriptionDetails(null, null, null, null, List.of(), null));
    server.awaitDelivery(id);
    assertInStep();
  }

  @Test
  void whatIsSentAgainIsDatedAfterAllEarlierChangesAndBeforeAllLaterOnes() {
    SubscriptionRig server = server(Map.of());
    receive("N", 10);
    long id = server.subscribe(shop, 10);
    rig.clock.advance(Duration.ofHours(1));
    String lostByARestore = StockChange.TIME.format(rig.stamps.next());

    server.subscriptions.resend(Caller.SYSTEM, id);
    server.awaitDelivery(id);
    receive("N", 1);
    server.awaitDelivery(id);

    assertThat(
            shop.calls.stream()
                .map(call -> call.event().getJsonArray("data").getJsonObject(0).getString("time")))
        .hasSize(2)
        .isSorted()
        .doesNotHaveDuplicates()
        .allSatisfy(time -> assertThat(time).isGreaterThan(lostByARestore));
    assertThatThrownBy(() -> server.subscribe(shop, 10, "n")).hasMessageContaining("letter case");
  }

  @Test
  void thePurgeWaitsForAPausedOneWhichThenGetsAllStockInstead() {
    HistoryPurge purge = new HistoryPurge(rig.limits, new SubscriptionFollowers(rig.feed));
    try (AgentRig agents = AgentRig.on(rig.database, purge).clock(rig.clock).start()) {
      SubscriptionRig server = server(Map.of());
      long id = server.subscribe(shop, 10);
      receive("N", 5);
      server.awaitDelivery(id);
      server.subscriptions.pause(Caller.SYSTEM, id);
      receive("N", -1);
      rig.count("N", COMPLETE, items(0, 3, 1));

      rig.clock.advance(Duration.ofDays(429));
      agents.run(PURGE);
      assertThat(server.subscriptions.get(Caller.SYSTEM, id).backlog()).isEqualTo(5);
      rig.clock.advance(Duration.ofDays(2));
      agents.run(PURGE);
      assertThat(rig.database.<Long>get(tx -> tx.number("SELECT COUNT(*) FROM adjustment")))
          .isZero();
      assertThat(shop.calls).hasSize(1);

      server.subscriptions.resume(Caller.SYSTEM, id);
      soon().untilAsserted(this::assertInStep);
    }
  }

  @Test
  void anOldEventOfAFrozenServerIsFollowedByTheNewerOnesAgain() {
    SubscriptionRig frozen = server(Map.of("tallyhouse.lease", "PT1S"));
    long id = frozen.subscribe(shop, 10);
    CompletableFuture<Integer> thaw = new CompletableFuture<>();
    shop.answer = _ -> shop.calls.size() == 1 ? thaw.join() : 204;
    receive("N", 1);
    soon().until(() -> !shop.calls.isEmpty());
    frozen.freeze();

    SubscriptionRig other = server(Map.of());
    receive("N", 1);
    other.awaitDelivery(id);
    Set<String> known =
        shop.calls.stream().map(WebhookReceiver.Call::id).collect(Collectors.toSet());
    thaw.complete(204);

    soon().until(() -> !known.contains(shop.calls.getLast().id()));
    other.awaitDelivery(id);
    assertInStep();
  }

  @Test
  void aReceiversCertificateMustBeTrusted(@TempDir Path folder) throws Exception {
    char[] password = "store password".toCharArray();
    Path keyStore = SelfSignedCertificate.in(folder, "localhost", new String(password));
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(KeyStore.getInstance(keyStore.toFile(), password), password);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(keys.getKeyManagers(), null, null);
    HttpsServer https = HttpsServer.create();
    https.setHttpsConfigurator(new HttpsConfigurator(tls));

    try (WebhookReceiver secure = new WebhookReceiver(https)) {
      SubscriptionRig wary = server(Map.of());
      SubscriptionRig trusting =
          server(
              Map.of("tallyhouse.webhook.certificates", folder.resolve("server.pem").toString()));
      long id = wary.subscribe(secure, 10);
      String url = secure.url().replace("http:", "https:");
      wary.subscriptions.change(
          Caller.SYSTEM, id, new SubscriptionDetails(null, null, url, null, null, null));

      assertThat(wary.subscriptions.test(Caller.SYSTEM, id).failure()).contains("not trusted");
      assertThat(trusting.subscriptions.test(Caller.SYSTEM, id).delivered()).isTrue();
    }
  }
}
