package org.tallyhouse.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import jakarta.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.launch.EmbeddedDerby;
import org.tallyhouse.orders.OrderEntity;
import org.tallyhouse.orders.OrderImport;
import org.tallyhouse.orders.OrderKey;
import org.tallyhouse.orders.OrderRow;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.ServerProcess;
import org.tallyhouse.testing.TestDatabase;

/** The packaged server's archival, beside bare JDBC that reads and deletes the same rows. */
@Tag("packaged")
@Tag("benchmark")
class ArchiveBenchmarkIT {
  private static final int ORDERS = Integer.getInteger("benchmark.orders", 50_000);
  private static final int GROUP = 200;

  @Test
  void ordersOfTenLines() throws Exception {
    Path peerHome = Files.createTempDirectory(Path.of("target"), "archive-peer");
    String peerUrl = seed(peerHome);
    double peer = seconds(() -> readAndDelete(peerUrl));
    shutDown(peerUrl);
    FileUtils.deleteDirectory(peerHome.toFile());

    String url = Postgres.isChosen() ? seed(peerHome) : "";
    Map<String, String> settings = Map.of("osi.archive.enabled", "Y", "tallyhouse.db.url", url);
    try (ServerProcess server = ServerProcess.unpack("archive-benchmark", settings)) {
      if (url.isEmpty()) {
        shutDown(seed(server.installation().home()));
      }
      ApiClient admin = server.start().installation().admin();
      String sample = "/orders/BENCH/" + (ORDERS - 1);
      String xml = admin.get(sample).ok().text();
      admin.put("/agents/ORDER_ARCHIVE/criteria", "{\"RetentionDays\": \"0\"}").ok();
      admin.post("/agents/ORDER_ARCHIVE/trigger").ok();
      JsonObject run =
          await()
              .atMost(Duration.ofMinutes(10))
              .pollInterval(Duration.ofSeconds(1))
              .until(
                  () ->
                      admin.list("/agents/ORDER_ARCHIVE/runs?state=COMPLETED").stream()
                          .filter(done -> done.getInt("jobsDone") > 0)
                          .findFirst(),
                  Optional::isPresent)
              .orElseThrow();
      double own =
          Duration.between(
                      Instant.parse(run.getString("startedAt")),
                      Instant.parse(run.getString("endedAt")))
                  .toMillis()
              / 1000.0;

      assertThat(run.getInt("jobsDone")).isEqualTo(ORDERS);
      assertThat(admin.list("/orders?status=Closed")).isEmpty();
      assertThat(admin.get(sample).ok().text()).isEqualTo(xml);
      System.out.printf(
          "Archive of %,d orders: %.1f s; bare JDBC: %.1f s; ratio %.2f%n",
          ORDERS, own, peer, own / peer);
    }
  }

  /** Fills a new database, which for Derby is that of a home folder, and returns its URL. */
  private static String seed(Path home) {
    EmbeddedDerby.configure(Path.of("target"));
    String url =
        Postgres.isChosen()
            ? Postgres.shared().createDatabase()
            : "jdbc:derby:" + home.toAbsolutePath().resolve("database/tallyhouse");
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(Postgres.isChosen() ? url : url + ";create=true");
      pool.setUsername(Postgres.USER);
      try (Database database = TestDatabase.migrated(pool)) {
        for (int first = 0; first < ORDERS; first += 500) {
          seed(database, first, Math.min(ORDERS, first + 500));
        }
        if (Postgres.isChosen()) {
          database.run(tx -> tx.update("ANALYZE"));
        }
      }
    }
    return url;
  }

  private static void seed(Database database, int first, int end) {
    List<OrderRow> orders = new ArrayList<>();
    List<OrderRow> lines = new ArrayList<>();
    Random random = new Random(first);
    for (int n = first; n < end; n++) {
      OrderKey key = new OrderKey("BENCH", "" + n);
      orders.add(
          new OrderRow(
              key,
              "",
              Map.of(
                  "Status",
                  "Closed",
                  "CustomerNo",
                  "C" + random.nextInt(9999),
                  "Currency",
                  "EUR")));
      for (int line = 1; line <= 10; line++) {
        lines.add(
            new OrderRow(
                key,
                "" + line,
                Map.of(
                    "ArticleNo",
                    "ITEM-" + random.nextInt(99_999),
                    "Quantity",
                    "" + random.nextInt(1, 9),
                    "UnitPrice",
                    random.nextInt(200) + ".95",
                    "ShipNode",
                    "DC-1")));
      }
    }
    OrderImport intake = new OrderImport(Clock.systemUTC(), new RolloutVersion(0));
    database.run(
        tx -> {
          intake.upsert(tx, OrderEntity.ORDER, orders, "ERP");
          intake.upsert(tx, OrderEntity.LINE, lines, "ERP");
        });
  }

  private static long readAndDelete(String url) throws SQLException {
    List<Long> ids = new ArrayList<>();
    long rows = 0;
    try (Connection connection = DriverManager.getConnection(url, Postgres.USER, null);
        PreparedStatement list =
            connection.prepareStatement(
                "SELECT id FROM order_header WHERE status_key = 'closed' ORDER BY id");
        PreparedStatement read =
            connection.prepareStatement(
                "SELECT body FROM order_record"
                    + Where.using("order_record_key")
                    + "WHERE order_id IN (?"
                    + ",?".repeat(GROUP - 1)
                    + ")");
        PreparedStatement delete =
            connection.prepareStatement("DELETE FROM order_record WHERE order_id = ?")) {
      connection.setAutoCommit(false);
      for (ResultSet row = list.executeQuery(); row.next(); ) {
        ids.add(row.getLong(1));
      }
      for (int first = 0; first < ids.size(); first += GROUP) {
        for (int i = 0; i < GROUP; i++) {
          read.setLong(i + 1, ids.get(first + i));
          delete.setLong(1, ids.get(first + i));
          delete.addBatch();
        }
        for (ResultSet row = read.executeQuery(); row.next(); ) {
          rows += row.getBytes(1).length > 0 ? 1 : 0;
        }
        delete.executeBatch();
        connection.commit();
      }
    }
    assertThat(rows).isEqualTo(ORDERS * 13L);
    return rows;
  }

  private static double seconds(Callable<?> work) throws Exception {
    long start = System.nanoTime();
    work.call();
    return (System.nanoTime() - start) / 1e9;
  }

  /** Derby lets one process at a time open a database, and reports a shutdown by throwing. */
  private static void shutDown(String url) {
    if (!Postgres.isChosen()) {
      assertThatThrownBy(() -> DriverManager.getConnection(url + ";shutdown=true"))
          .hasMessageContaining("shutdown");
    }
  }
}
