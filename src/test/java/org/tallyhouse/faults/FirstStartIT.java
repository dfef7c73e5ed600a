package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.testing.ServerProcess;

/** A server on Derby is killed at each stage of its first start. */
@Tag("packaged")
@Tag("soak")
class FirstStartIT {
  @Test
  void killsLeaveAHomeThatStartsAndRealDataIsNeverReplaced() throws IOException {
    try (ServerProcess server =
        ServerProcess.unpack("first-start", Map.of("tallyhouse.db.url", ""))) {
      Path home = server.installation().home();

      Path database = home.resolve("database/tallyhouse");

      killWhen(server, () -> Files.exists(home.resolve("keys/keystore-password")));
      killWhen(server, () -> drafts(home).anyMatch(draft -> new File(draft, "seg0").exists()));
      assertThat(database).doesNotExist();
      killWhen(server, () -> Files.exists(database));
      killWhen(server, () -> Files.exists(home.resolve("broker/data/journal/server.lock")));
      // Each table and index is a file, so these fall into the migrations.
      long empty = files(database.resolve("seg0"));
      for (int more : new int[] {1, 30, 70}) {
        killWhen(server, () -> files(database.resolve("seg0")) >= empty + more);
      }
      Files.writeString(home.resolve("keys/ltpa.keys"), "");
      server.start();
      StockClient stock = new StockClient(server.installation());
      stock.sync(StockXml.file("N", StockXml.COMPLETE, StockXml.item("A", 5)));
      server.kill();

      // Without this file, real data look just like a database that is half made.
      Path aside = Files.move(database.resolve("service.properties"), home.resolve("aside"));
      assertThat(server.startAndFail()).contains("is not a whole database");
      Files.move(aside, database.resolve("service.properties"));
      server.start();
      assertThat(stock.stock("N")).isEqualTo(Map.of("A", 5));
      assertThat(drafts(home)).isEmpty();
    }
  }

  private static void killWhen(ServerProcess server, Callable<Boolean> stage) {
    server.launch();
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .atMost(Duration.ofMinutes(2))
        .failFast("The server has ended by itself", () -> !server.handle().isAlive())
        .until(stage);
    server.kill();
  }

  private static Stream<File> drafts(Path home) {
    File[] found =
        home.resolve("database").toFile().listFiles((_, name) -> name.startsWith("unfinished"));
    return found == null ? Stream.empty() : Stream.of(found);
  }

  private static long files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.count();
    }
  }
}
