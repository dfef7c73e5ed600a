package org.tallyhouse.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.ServerProcess;

/** The packaged server's archival, beside bare JDBC that reads and deletes the same rows. */
@Tag("packaged")
@Tag("benchmark")
class ArchiveBenchmarkIT {
  private static final int ORDERS = Integer.getInteger("benchmark.orders", 50_000);
  private static final int GROUP = 200;

  @Test
  void ordersOfTenLines(@TempDir Path peerHome) throws Exception {
    String url = StoredOrders.url();
    try (ServerProcess server =
        ServerProcess.unpack(
            "archive-benchmark", Map.of("osi.archive.enabled", "Y", "tallyhouse.db.url", url))) {
      Path home = server.installation().home();
      new StoredOrders(url, home).addClosed(ORDERS);
      FileUtils.copyDirectory(home.toFile(), peerHome.toFile());
      AtomicLong peerNanos = new AtomicLong();
      new StoredOrders(Postgres.isChosen() ? Postgres.shared().copyDatabase(url) : "", peerHome)
          .open(database -> peerNanos.set(readAndDelete(database)));

      ApiClient admin = server.start().installation().admin();
      List<String> samples =
          IntStream.range(0, 50).mapToObj(i -> "/orders/BENCH/" + i * (ORDERS / 50)).toList();
      List<String> before = samples.stream().map(path -> admin.get(path).ok().text()).toList();
      double ours = AgentRuns.time(admin, "ORDER_ARCHIVE", "{\"RetentionDays\": \"0\"}", ORDERS);

      assertThat(admin.list("/orders?status=Closed")).isEmpty();
      assertThat(samples.stream().map(path -> admin.get(path).ok().text())).isEqualTo(before);
      Figures.report("Archive of " + ORDERS + " orders", ours, "bare JDBC", peerNanos.get() / 1e9);
    }
  }

  /** Returns the nanoseconds that it took. */
  private static long readAndDelete(Database database) {
    long start = System.nanoTime();
    String read =
        "SELECT body FROM order_record"
            + Where.using("order_record_key")
            + "WHERE order_id IN (?"
            + ",?".repeat(GROUP - 1)
            + ")";
    List<Long> ids =
        database.get(tx ->
            tx.list(
                "SELECT id FROM order_header WHERE status_key = 'closed' ORDER BY id",
                row -> row.getLong(1)));
    AtomicLong rows = new AtomicLong();
    for (int first = 0; first < ids.size(); first += GROUP) {
      List<Long> group = ids.subList(first, first + GROUP);
      database.run(tx -> {
        tx.each(read, row -> rows.addAndGet(Math.min(1, row.getBytes(1).length)), group.toArray());
        tx.batch(
            "DELETE FROM order_record WHERE order_id = ?", group, id -> Transaction.values(id));
      });
    }
    assertThat(rows.get()).isEqualTo(ORDERS * 13L);
    return System.nanoTime() - start;
  }
}
