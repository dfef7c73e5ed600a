package org.tallyhouse.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.TestNode.madeAt;
import static org.tallyhouse.inventory.TestNode.takenAt;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.testing.ServerProcess;

/** What arriving out of order costs, each beside the same work in order. */
@Tag("packaged")
@Tag("benchmark")
class ReplayBenchmarkIT {
  private static final int ITEMS = 50_000;
  private static final int LINES = 5000;

  private StockClient client;
  @TempDir Path folder;

  @Test
  void replays() throws Exception {
    try (ServerProcess server = ServerProcess.unpack("replays", Map.of()).start()) {
      client = new StockClient(server.installation());
      countAndSell("WARM", 5, 50);
      Figures.report(
          "Count before a sale of each item, 2% changed",
          countAndSell("LATE", 5, 50), "after them", countAndSell("USUAL", 20, 50));
      Figures.report(
          "Count before a sale of each item, all changed",
          countAndSell("LATE-ALL", 5, 1),
          "after them",
          countAndSell("USUAL-ALL", 20, 1));

      double first = count("OVERTAKEN", COMPLETE + takenAt(0), _ -> 10, "APPLIED");
      double newer =
          count("OVERTAKEN", PARTIAL + takenAt(20), item -> item % 50 == 0 ? 11 : 10, "APPLIED");
      double older =
          count("OVERTAKEN", COMPLETE + takenAt(10), item -> item % 50 == 1 ? 12 : 10, "APPLIED");
      Figures.report("Count before a newer partial one", older, "that one", newer);
      count("SUPERSEDED", COMPLETE + takenAt(20), _ -> 10, "APPLIED");
      Figures.report(
          "Count before the first load",
          count("SUPERSEDED", COMPLETE + takenAt(10), _ -> 9, "SUPERSEDED"),
          "a first load",
          first);
      sell("TILLS", ITEMS, item -> item, madeAt(0));
      Figures.report(
          "First load after a sale of each item",
          count("TILLS", COMPLETE + takenAt(10), _ -> 10, "APPLIED"),
          "a first load",
          first);
      assertThat(client.stock("TILLS").values()).hasSize(ITEMS).containsOnly(20);

      double inOrder = sell("OVERTAKEN", LINES, item -> item, madeAt(30));
      Figures.report(
          "5,000 sales from before two counts",
          sell("OVERTAKEN", LINES, item -> item + LINES, madeAt(5)),
          "after them",
          inOrder);
      double hot = sell("OVERTAKEN", LINES, _ -> 0, madeAt(50));
      Figures.report(
          "500 sales of one item, before 5,000 others",
          sell("OVERTAKEN", 500, _ -> 0, madeAt(40)),
          "those 5,000",
          hot);
      assertThat(client.stock("OVERTAKEN"))
          .containsEntry("I0", 21 - 1 - LINES - 500)
          .containsEntry("I5001", 20);
      manyLots();
      fourTimesTheLots();
    }
  }

  private void manyLots() throws Exception {
    client.sync(fileOfLots("LOTS", LINES, 5));
    double inOrder = sell("LOTS", 2000, _ -> 0, madeAt(20));
    Figures.report(
        "500 sales of an item with 5,000 lots, before 2,000 others",
        sell("LOTS", 500, _ -> 0, madeAt(10)),
        "those 2,000",
        inOrder);
    assertThat(client.stock("LOTS")).containsEntry("I0", 5 * LINES - 2500);
  }

  private void fourTimesTheLots() throws Exception {
    List<Double> times = new ArrayList<>();
    for (int lots : List.of(LINES / 4, LINES)) {
      String node = "LOTS-" + lots;
      client.sync(fileOfLots(node, lots, 1));
      times.add(sell(node, lots, _ -> 0, ""));
      assertThat(client.stock(node)).containsEntry("I0", 0);
    }
    Figures.report(
        "5,000 sales that empty 5,000 lots", times.get(1), "a quarter of both", times.get(0));
  }

  private static String fileOfLots(String node, int lots, int quantity) {
    return StockXml.file(
        node,
        COMPLETE + takenAt(0),
        IntStream.range(0, lots)
            .mapToObj(lot -> StockXml.item("I0", quantity, "LotNumber='" + lot + "'"))
            .collect(Collectors.joining()));
  }

  /** Times a count of a minute, on a node that has sold one of each item at minute 10. */
  private double countAndSell(String node, int minute, int changedEvery) throws Exception {
    count(node, COMPLETE + takenAt(0), _ -> 10, "APPLIED");
    sell(node, ITEMS, item -> item, madeAt(10));
    int sold = minute < 10 ? 0 : 1;
    double time =
        count(
            node,
            COMPLETE + takenAt(minute),
            item -> (item % changedEvery == 0 ? 15 : 10) - sold,
            "APPLIED");
    assertThat(client.stock(node))
        .containsEntry("I0", 24)
        .containsEntry("I1", changedEvery == 1 ? 24 : 19);
    return time;
  }

  /** Each item has the lot A with a given quantity, and the lot B with 10. */
  private double count(String node, String terms, IntUnaryOperator quantity, String end)
      throws Exception {
    String items =
        IntStream.range(0, ITEMS)
            .mapToObj(i ->
                StockXml.item("I" + i, quantity.applyAsInt(i), "LotNumber='A'")
                    + StockXml.item("I" + i, 10, "LotNumber='B'"))
            .collect(Collectors.joining());
    String name = UUID.randomUUID() + ".xml";
    client.drop(name, Files.writeString(folder.resolve("file"), StockXml.file(node, terms, items)));
    double time = Figures.seconds(() -> client.settledFile(name));
    assertThat(client.settledFile(name).getString("state")).isEqualTo(end);
    return time;
  }

  /** Sells one unit on each line, with no lot. */
  private double sell(String node, int lines, IntUnaryOperator itemOfLine, String time)
      throws Exception {
    return Figures.seconds(() -> {
      for (int from = 0; from < lines; from += LINES) {
        String xml =
            IntStream.range(from, Math.min(lines, from + LINES))
                .mapToObj(
                    line -> StockXml.adjustment(node, "I" + itemOfLine.applyAsInt(line), -1, time))
                .collect(Collectors.joining("", "<Items>", "</Items>"));
        client.api().post("/inventory/adjustments", xml).ok();
      }
    });
  }
}
