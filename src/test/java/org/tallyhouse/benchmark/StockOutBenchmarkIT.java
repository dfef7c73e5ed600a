package org.tallyhouse.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.json.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.Warehouse;
import org.tallyhouse.subscriptions.WebhookReceiver;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerProcess;

/** Availability, the change feed and webhooks, on 500 stores that all have the same items. */
@Tag("packaged")
@Tag("benchmark")
class StockOutBenchmarkIT {
  private static final int NODES = 500;
  private static final int SUPPLIES = Integer.getInteger("benchmark.supplies", 1_000_000);
  private static final int ITEMS = SUPPLIES / NODES / 2;
  private static final int FOLLOWED = 200_000;

  private final Random random = new Random(1);
  private StockClient client;
  private ApiClient api;

  @TempDir Path folder;

  @Test
  void stockGoingOut() throws Exception {
    try (ServerProcess server = ServerProcess.unpack("stock-out", Map.of()).start()) {
      client = new StockClient(server.installation());
      api = client.api();
      for (int node = 0; node < NODES; node++) {
        client.drop("S" + node, new Warehouse("S" + node, ITEMS).write(folder.resolve("file"), 0));
        if (node >= 20) {
          client.settledFile("S" + (node - 20));
        }
      }
      IntStream.range(NODES - 20, NODES).forEach(node -> client.settledFile("S" + node));

      times("warm-up", 300, () -> ask(20, 50));
      times("Availability, 1 item at 1 node", 200, () -> ask(1, 1));
      times("Availability, 20 items at 50 nodes", 100, () -> ask(20, 50));
      times("Availability, 20 items at 500 nodes", 30, () -> ask(20, NODES));
      times("Availability, 1,000 items at 1 node", 30, () -> ask(1000, 1));
      times("Availability, 1,000 items at 500 nodes", 3, () -> ask(1000, NODES));
      times("From a sale's answer to its waiting reader", 100, this::saleToReader);
      duringASync();
      followAndDeliver();
    }
  }

  private void duringASync() throws Exception {
    Warehouse large = new Warehouse("S0", 250_000).withTerms(StockXml.PARTIAL);
    client.drop("large", large.write(folder.resolve("file"), 1));
    client.awaitLoad("fileName=large", load -> load.getInt("differences") > 0);
    times("During a sync, availability of 20 items at 50 nodes", 20, () -> ask(20, 50));
    times("During a sync, from a sale's answer to its reader", 10, this::saleToReader);
    System.out.println(
        "BENCH the sync was then " + client.awaitLoad("fileName=large", _ -> true).get("state"));
    client.settledFile("large");
  }

  private void followAndDeliver() throws Exception {
    double feed =
        Figures.seconds(() -> {
          String after = "";
          for (int changes = 0; changes < FOLLOWED; changes += 1000) {
            String page = api.get("/inventory/changes?limit=1000&after=" + after).ok().text();
            assertThat(page.split("\"cause\"", -1)).hasSize(1001);
            after = page.substring(page.lastIndexOf(":\"") + 2, page.length() - 2);
          }
        });
    System.out.printf(
        Locale.ROOT, "BENCH The feed from its start: %.0f changes a second%n", FOLLOWED / feed);

    try (WebhookReceiver shop = new WebhookReceiver()) {
      String subscription = shop.subscribe(api, "shop", "NEW");
      api.post(subscription + "/pause").ok();
      Figures.sync(
          client, new Warehouse("NEW", FOLLOWED / 2).write(folder.resolve("file"), 0), FOLLOWED);
      double webhooks =
          Figures.seconds(() -> {
            api.post(subscription + "/resume").ok();
            await()
                .atMost(Duration.ofMinutes(10))
                .until(() -> api.json(subscription).getInt("backlog") == 0);
          });
      assertThat(shop.mirror.supplies()).hasSize(FOLLOWED);
      System.out.printf(
          Locale.ROOT, "BENCH Webhooks: %.0f changes a second%n", FOLLOWED / webhooks);
    }
  }

  /** Times one call, and checks its first item against the stores' counts. */
  private double ask(int items, int nodes) throws Exception {
    int[] numbers = random.ints(0, ITEMS).distinct().limit(Math.min(items, ITEMS)).toArray();
    String body =
        Json.createObjectBuilder()
            .add(
                "itemIds",
                Json.createArrayBuilder(
                    IntStream.of(numbers).mapToObj("SKU-%08d"::formatted).toList()))
            .add(
                "shipNodes",
                Json.createArrayBuilder(
                    IntStream.range(0, nodes).mapToObj(node -> "S" + node).toList()))
            .build()
            .toString();
    AtomicReference<String> answer = new AtomicReference<>();
    double time =
        Figures.seconds(() -> answer.set(api.post("/inventory/availability", body).ok().text()));
    int each = new Warehouse("", ITEMS).quantity(2 * numbers[0], 0);
    // The sync changes some of one store's quantities by one.
    assertThat(answer.get().substring(0, 150))
        .containsPattern("\"available\":(%d|%d),".formatted(nodes * each, nodes * each + 1));
    return time;
  }

  private double saleToReader() throws Exception {
    String after = api.json("/inventory/changes?after=now").getString("next");
    CompletableFuture<ApiClient.Reply> reader =
        CompletableFuture.supplyAsync(
            () -> api.get("/inventory/changes?shipNode=S7&wait=30&after=" + after));
    Thread.sleep(50 + random.nextInt(50));
    api.post("/inventory/adjustments", StockXml.adjustment("S7", "SOLD", -1, "")).ok();
    double time = Figures.seconds(reader::join);
    assertThat(reader.join().text()).contains("SOLD");
    return time;
  }

  private static void times(String work, int calls, Callable<Double> call) throws Exception {
    List<Double> times = new ArrayList<>();
    for (int i = 0; i < calls; i++) {
      times.add(call.call() * 1000);
    }
    System.out.printf(
        Locale.ROOT,
        "BENCH %s | median %.1f ms | slowest of %d: %.1f ms%n",
        work,
        Figures.median(times),
        calls,
        Collections.max(times));
  }
}
