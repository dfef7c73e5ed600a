package org.tallyhouse.inventory.changes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerProcess;

@Tag("packaged")
@Tag("derby")
class StopWhileWaitingIT {
  /** Liberty's warning that it has given up waiting for calls to end. */
  private static final String GAVE_UP = "CWWKE1102W";

  @Test
  void anOrderlyStopAnswersAWaitingReaderAndDoesNotWaitForIt() {
    ServerProcess server = ServerProcess.unpack("stop", Map.of());
    CompletableFuture<ApiClient.Reply> waiting;
    try (server) {
      ApiClient api = new StockClient(server.start().installation()).api();
      api.json("/inventory/changes?after=now");
      waiting =
          CompletableFuture.supplyAsync(() -> api.get("/inventory/changes?after=now&wait=120"));
      api.json("/inventory/changes?after=now&wait=2");
    }

    assertThat(waiting.join().ok().json().getJsonArray("items")).isEmpty();
    assertThat(server.console()).doesNotContain(GAVE_UP);
  }
}
