package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.Warehouse;
import org.tallyhouse.testing.Installation;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.ServerProcess;

/** Fifty SOAP and REST clients that never pause, beside the sync of a million supplies. */
@Tag("packaged")
@Tag("soak")
class CrowdIT {
  @ParameterizedTest
  @ValueSource(strings = {"Derby", "PostgreSQL"})
  void everyCallSucceedsOrIsToldToTryAgain(String database, @TempDir Path folder)
      throws IOException {
    String url = database.equals("Derby") ? "" : Postgres.shared().createDatabase();
    try (ServerProcess server =
        ServerProcess.unpack("crowd", Map.of("tallyhouse.db.url", url, "osi.archive.enabled", "Y"))
            .with("JVM_ARGS", "")
            .start()) {
      List<Installation> one = List.of(server.installation());
      StockClient stock = new StockClient(server.installation());
      Warehouse warehouse = new Warehouse("LARGE", 500_000);
      stock.drop("first", warehouse.write(folder.resolve("first"), 0));
      StockTruth truth = new StockTruth();
      List<Sender> senders = new ArrayList<>();
      IntStream.range(0, 4).forEach(i -> senders.add(new Counts(one, i, truth, false)));
      IntStream.range(0, 16)
          .forEach(i -> senders.add(new Imports(one, i, "erp" + i, i < 6 ? 5000 : 50)));
      IntStream.range(0, 14)
          .forEach(i -> senders.add(new ClosedOrders(one, i, "SHOP" + i, i < 4 ? 60_000 : 20)));
      IntStream.range(0, 16).forEach(i -> senders.add(new Sales(one, 100 + i, truth)));
      Path second = warehouse.write(folder.resolve("second"), 1);
      stock.settledFile("first");

      stock.drop("second", second);
      Traffic traffic = new Traffic(senders, Duration.ZERO);
      try {
        assertThat(stock.settledFile("second").getInt("differences"))
            .isEqualTo(warehouse.changes(1));
        System.out.printf(
            "FAULTS none, %s: %s%n", database, traffic.stopAndCheck(server.installation()));
      } finally {
        traffic.stop();
      }

      warehouse.check(stock.api(), 1);
      assertThat(server.console()).doesNotContainPattern(" E |OutOfMemory");
    }
  }
}
