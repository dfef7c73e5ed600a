package org.tallyhouse.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.Warehouse;
import org.tallyhouse.testing.ServerProcess;

/** A first load and repeat syncs through the packaged server, in turn with Spring Batch. */
@Tag("packaged")
@Tag("benchmark")
class StockSyncBenchmarkIT {
  private static final int REPEATS = 3;

  @Test
  void syncsBesideSpringBatch(@TempDir Path folder) throws Exception {
    System.setProperty("test.patience.seconds", "3600");
    Warehouse warehouse =
        new Warehouse("DC", Integer.getInteger("benchmark.supplies", 1_000_000) / 2);
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    try (ServerProcess server = ServerProcess.unpack("benchmark", Map.of()).start();
        SpringBatchSync peer = new SpringBatchSync(folder)) {
      StockClient client = new StockClient(server.installation());
      for (int round = 0; round <= REPEATS; round++) {
        Path file = warehouse.write(folder.resolve("stock.xml"), round);
        String name = "round-" + round + ".xml";

        client.drop(name, file);
        long start = System.nanoTime();
        JsonObject load = client.settledFile(name);
        ours.add(secondsSince(start));
        assertThat(load.getString("state") + " " + load.get("differences"))
            .isEqualTo("APPLIED " + warehouse.changes(round));
        warehouse.check(client.api(), round);

        start = System.nanoTime();
        peer.sync(warehouse.shipNode(), file);
        theirs.add(secondsSince(start));
        peer.check(warehouse, round);
        report(
            "Round " + round + " (" + Files.size(file) / 1_000_000 + " MB)",
            ours.get(round),
            theirs.get(round));
      }
    }
    report("First load", ours.remove(0), theirs.remove(0));
    report("Repeat sync, median", median(ours), median(theirs));
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }

  private static double median(List<Double> times) {
    return times.stream().sorted().toList().get(times.size() / 2);
  }

  private static void report(String work, double ours, double theirs) {
    System.out.printf(
        Locale.ROOT,
        "%-22s on %s: Tallyhouse %5.1f s, Spring Batch %5.1f s, %.1fx%n",
        work,
        System.getProperty("test.database"),
        ours,
        theirs,
        theirs / ours);
  }
}
