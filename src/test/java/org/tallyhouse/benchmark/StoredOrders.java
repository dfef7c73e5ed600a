package org.tallyhouse.benchmark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.launch.EmbeddedDerby;
import org.tallyhouse.orders.rows.OrderEntity;
import org.tallyhouse.orders.rows.OrderImport;
import org.tallyhouse.orders.rows.OrderRow;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.TestDatabase;

/**
 * Puts orders into the database of a server that is not running, far quicker than it takes them.
 */
record StoredOrders(String serverUrl, Path home) {
  /** A new database's URL, as a server's setting has it. */
  static String url() {
    return Postgres.isChosen() ? Postgres.shared().createDatabase() : "";
  }

  /** Adds rows to Order Search, which is all that a list reads. */
  void addHeaders(int from, int to) {
    Instant first = Instant.parse("2020-01-01T00:00:00Z");
    open(database -> {
      for (int start = from; start < to; start += 5000) {
        List<Integer> numbers = IntStream.range(start, Math.min(to, start + 5000)).boxed().toList();
        database.run(tx ->
            tx.batch(
                "INSERT INTO order_header VALUES (?, 'BENCH', ?, ?, 'Shipped', 'shipped', ?, 1, ?, 0, 0, 0, 0, NULL, 0)",
                numbers,
                n ->
                    Transaction.values(
                        n,
                        "" + n,
                        "C" + (n < 1000 ? n % 10 : n % 50_000 + 10),
                        first.plusSeconds(60L * n),
                        first.plusSeconds(60L * n))));
      }
    });
  }

  /** Adds closed orders of ten lines. */
  void addClosed(int orders) {
    open(database -> {
      for (int first = 0; first < orders; first += 500) {
        addClosed(database, first, Math.min(orders, first + 500));
      }
    });
  }

  private static void addClosed(Database database, int first, int end) {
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
    database.run(tx -> {
      intake.upsert(tx, OrderEntity.ORDER, orders, "ERP");
      intake.upsert(tx, OrderEntity.LINE, lines, "ERP");
    });
  }

  /**
   * Works on the database, and then leaves it to the server: Derby lets one process at a time in.
   */
  void open(Consumer<Database> work) {
    EmbeddedDerby.configure(Path.of("target"));
    String derby = "jdbc:derby:" + home.toAbsolutePath().resolve("database/tallyhouse");
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(
          Postgres.isChosen() ? serverUrl + "?reWriteBatchedInserts=true" : derby + ";create=true");
      pool.setUsername(Postgres.USER);
      try (Database database = TestDatabase.migrated(pool)) {
        work.accept(database);
        if (Postgres.isChosen()) {
          database.run(tx -> tx.update("ANALYZE order_header, order_record"));
        }
      }
    }
    if (!Postgres.isChosen()) {
      assertThatThrownBy(() -> DriverManager.getConnection(derby + ";shutdown=true"))
          .hasMessageContaining("shutdown");
    }
  }
}
