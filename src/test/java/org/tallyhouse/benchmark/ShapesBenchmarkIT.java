package org.tallyhouse.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.archive.ArchiveFixture;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.ServerProcess;

/**
 * Files and orders of unusual shapes, each beside the usual one of the same size, to show cliffs.
 */
@Tag("packaged")
@Tag("benchmark")
class ShapesBenchmarkIT {
  private static final int SUPPLIES = 100_000;

  private StockClient client;
  @TempDir Path folder;

  @Test
  void shapes() throws Exception {
    try (ServerProcess server =
        ServerProcess.unpack("shapes", Map.of("osi.archive.enabled", "Y")).start()) {
      client = new StockClient(server.installation());
      IntFunction<String> plain = i -> StockXml.item("I" + i, 1);
      sync("WARM", 100, SUPPLIES, plain);
      double usual = sync("USUAL", 100, SUPPLIES, plain);
      BiConsumer<String, Double> report =
          (shape, time) -> Figures.report(shape, time, "the usual first load", usual);
      report.accept("One item to a message", sync("SINGLE", 1, SUPPLIES, plain));
      report.accept("One <Items> for the file", sync("WHOLE", SUPPLIES, SUPPLIES, plain));
      String padding = "Ü".repeat(90);
      report.accept(
          "Long identifiers",
          sync(
              "LONG",
              100,
              SUPPLIES,
              i -> StockXml.item(padding + padding + i, 1, "LotNumber='" + padding + "'")));
      report.accept(
          "10,000 lots to an item",
          sync(
              "LOTS", 100, SUPPLIES, i -> StockXml.item("I" + i % 10, 1, "LotNumber='" + i + "'")));
      report.accept(
          "Most supplies vanishing: held, and then applied", Figures.seconds(this::vanish));
      hugeOrder(client.api());
    }
  }

  private double sync(String node, int perMessage, int supplies, IntFunction<String> item)
      throws Exception {
    String[] messages =
        IntStream.range(0, supplies / perMessage)
            .mapToObj(m ->
                IntStream.range(m * perMessage, (m + 1) * perMessage)
                    .mapToObj(item)
                    .collect(Collectors.joining()))
            .toArray(String[]::new);
    return Figures.sync(
        client,
        Files.writeString(folder.resolve("file"), StockXml.file(node, StockXml.COMPLETE, messages)),
        supplies);
  }

  private void vanish() {
    String group =
        client
            .sync(StockXml.file("USUAL", StockXml.COMPLETE, StockXml.items(0, 100, 1)))
            .getString("groupId");
    client.api().post("/inventory/loads/" + group + "/apply?state=HELD").ok();
    assertThat(client.settled(group).getInt("zeroed")).isEqualTo(SUPPLIES - 100);
  }

  private static void hugeOrder(ApiClient admin) throws Exception {
    double many = sendAndArchive(admin, "MANY", 500, 100);
    Figures.report(
        "One order of 50,000 lines, sent and archived",
        sendAndArchive(admin, "HUGE", 1, 50_000),
        "500 of 100 lines",
        many);
  }

  private static double sendAndArchive(ApiClient admin, String enterprise, int orders, int lines)
      throws Exception {
    admin.post("/agents/ORDER_ARCHIVE/pause").ok();
    String xml = ArchiveFixture.lines(lines);
    double sending =
        Figures.seconds(() ->
            IntStream.range(0, orders)
                .forEach(n ->
                    admin
                        .post(
                            "/orders",
                            "<Order EnterpriseCode='%s' OrderNo='%d' Status='Closed'>%s</Order>"
                                .formatted(enterprise, n, xml))
                        .ok()));
    return sending + AgentRuns.time(admin, "ORDER_ARCHIVE", "{\"RetentionDays\": \"0\"}", orders);
  }
}
