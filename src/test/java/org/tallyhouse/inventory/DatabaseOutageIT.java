package org.tallyhouse.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.item;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.testing.Postgres;
import org.tallyhouse.testing.ServerTest;

/** PostgreSQL crashes under the running server, and comes back. */
@Tag("external")
class DatabaseOutageIT extends ServerTest {
  @Test
  void messagesAndFilesWaitAndNothingIsParked(@TempDir Path folder) throws IOException {
    StockClient client = new StockClient(server());
    String node = unique("N");
    client.send(StockXml.message(node, node, COMPLETE, item("A", 1)));
    client.awaitLoad("groupId=" + node, _ -> true);

    Postgres.shared().stop();
    try {
      client.send(StockXml.message(node, node, COMPLETE, item("B", 2)), StockXml.eof(node, ""));
      client.drop(
          "outage.xml",
          Files.writeString(
              folder.resolve("file"), StockXml.file(node + "b", COMPLETE, item("C", 3))));
      await().until(() -> server().home().resolve("inventory/in").toFile().list().length == 0);
      assertThat(server().isReady()).isFalse();
      assertThat(admin().get("/inventory/loads").status()).isEqualTo(503);
    } finally {
      Postgres.shared().start();
    }

    await().atMost(Duration.ofMinutes(1)).until(server()::isReady);
    assertThat(client.settled(node).getString("state")).isEqualTo("APPLIED");
    assertThat(client.settledFile("outage.xml").getString("state")).isEqualTo("APPLIED");
    assertThat(client.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));
    assertThat(admin().list("/errors?groupId=" + node)).isEmpty();
  }
}
