package org.tallyhouse.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.Warehouse;
import org.tallyhouse.testing.ServerProcess;

/**
 * The product beside itself: with ten times the supplies, with many stores, and when it is full.
 */
@Tag("packaged")
@Tag("benchmark")
class ScaleBenchmarkIT {
  private static final int SUPPLIES = Integer.getInteger("benchmark.supplies", 1_000_000);
  private static final int STORE_SUPPLIES = 2000;

  @TempDir Path folder;

  @Test
  void manyStoresAtOnce() throws Exception {
    try (ServerProcess server = ServerProcess.unpack("stores", Map.of()).start()) {
      StockClient client = new StockClient(server.installation());
      List<Double> one = firstAndRepeat(client, new Warehouse("ONE", SUPPLIES / 2));
      List<Warehouse> stores =
          IntStream.range(0, SUPPLIES / STORE_SUPPLIES)
              .mapToObj(i -> new Warehouse("STORE-" + i, STORE_SUPPLIES / 2))
              .toList();
      for (int round = 0; round < 2; round++) {
        Figures.report(
            stores.size() + " stores, round " + round,
            dropAll(client, stores, round),
            "one file",
            one.get(round));
      }
      for (Warehouse store : stores) {
        store.check(client.api(), 1);
      }
    }
  }

  private double dropAll(StockClient client, List<Warehouse> stores, int round) throws Exception {
    Path in = client.server().home().resolve("inventory/in");
    for (Warehouse store : stores) {
      store.write(in.resolve(store.shipNode() + ".part"), round);
    }
    return Figures.seconds(() -> {
      for (Warehouse store : stores) {
        Files.move(
            in.resolve(store.shipNode() + ".part"), in.resolve(store.shipNode() + "-" + round));
      }
      // The last first, so that asking takes little from the server while it works.
      for (int i = stores.size() - 1; i >= 0; i--) {
        assertThat(client.settledFile(stores.get(i).shipNode() + "-" + round).getString("state"))
            .isEqualTo("APPLIED");
      }
    });
  }

  @Test
  void tenTimesTheSupplies() throws Exception {
    Map<String, String> settings = Map.of("tallyhouse.db.url", StoredOrders.url());
    try (ServerProcess server = ServerProcess.unpack("scale", settings)) {
      StoredOrders orders =
          new StoredOrders(settings.get("tallyhouse.db.url"), server.installation().home());
      orders.addHeaders(0, 1000);
      StockClient client = new StockClient(server.start().installation());
      Warehouse small = new Warehouse("LARGE", 500);
      Figures.sync(client, small.write(folder.resolve("stock"), 0), small.supplies());
      Map<String, Double> empty = new SmallCalls(client).time();

      List<Double> one = firstAndRepeat(client, new Warehouse("ONE", SUPPLIES / 2));
      Warehouse large = new Warehouse("TEN", 5 * SUPPLIES);
      List<Double> ten = firstAndRepeat(client, large);
      Figures.report("Ten times the supplies, first load", ten.get(0), "one time", one.get(0));
      Figures.report("Ten times the supplies, repeat sync", ten.get(1), "one time", one.get(1));

      server.close();
      orders.addHeaders(1000, SUPPLIES);
      server.start();
      new SmallCalls(client)
          .time()
          .forEach((call, full) -> Figures.report(call, full, "a thousand", empty.get(call)));
    }
  }

  private List<Double> firstAndRepeat(StockClient client, Warehouse warehouse) throws Exception {
    List<Double> times = new ArrayList<>();
    for (int round = 0; round < 2; round++) {
      times.add(
          Figures.sync(
              client, warehouse.write(folder.resolve("stock"), round), warehouse.changes(round)));
    }
    warehouse.check(client.api(), 1);
    return times;
  }
}
