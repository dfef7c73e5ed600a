package org.tallyhouse.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.json.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.launch.EmbeddedDerby;
import org.tallyhouse.testing.Postgres;

/** Times work, and prints it beside what it is compared with. */
final class Figures {
  /** Work to time. */
  interface Work {
    void run() throws Exception;
  }

  private Figures() {}

  static double seconds(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  static double median(List<Double> times) {
    return times.stream().sorted().toList().get(times.size() / 2);
  }

  static void report(String work, double ours, String beside, double theirs) {
    System.out.printf(
        Locale.ROOT,
        "BENCH %s | %s | %.3f s | %s: %.3f s | %.2f times as fast | %.2f times the time%n",
        Postgres.isChosen() ? "PostgreSQL" : "Derby",
        work,
        ours,
        beside,
        theirs,
        theirs / ours,
        ours / theirs);
  }

  /**
   * Drops a file, and times it from its arrival until its load is applied with so many differences.
   */
  static double sync(StockClient client, Path file, int differences) throws Exception {
    String name = UUID.randomUUID() + ".xml";
    client.drop(name, file);
    double time = seconds(() -> client.settledFile(name));
    JsonObject load = client.settledFile(name);
    assertThat(load.getString("state") + " " + load.get("differences"))
        .isEqualTo("APPLIED " + differences);
    return time;
  }

  /**
   * The URL of a new database for a peer. Its Derby gets a larger cache than the product can spare.
   */
  static String peersDatabase(Path folder) {
    System.setProperty("derby.storage.pageCacheSize", "16000");
    System.setProperty("derby.locks.escalationThreshold", "5000");
    EmbeddedDerby.configure(Path.of("target"));
    return Postgres.isChosen()
        ? Postgres.shared().createDatabase() + "?reWriteBatchedInserts=true"
        : "jdbc:derby:" + folder.resolve("peer") + ";create=true";
  }
}
