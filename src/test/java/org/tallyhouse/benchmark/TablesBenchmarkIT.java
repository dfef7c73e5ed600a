package org.tallyhouse.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.Warehouse;
import org.tallyhouse.testing.ServerProcess;

/** Counts as tables through the packaged server, beside the same count as XML. All are uploaded. */
@Tag("packaged")
@Tag("benchmark")
class TablesBenchmarkIT {
  private static final int SUPPLIES = Integer.getInteger("benchmark.supplies", 1_000_000);
  private static final int STORES = 500;
  private static final String COMPLETE = "&ApplyDifferences=Y&CompleteInventoryFlag=Y";

  private final Warehouse warehouse = new Warehouse("DC", SUPPLIES / 2);
  private StockClient client;
  private int round;

  @TempDir Path folder;

  @Test
  void syncsTablesBesideXml() throws Exception {
    try (ServerProcess server = ServerProcess.unpack("benchmark", Map.of()).start()) {
      client = new StockClient(server.installation());
      sync(warehouse.write(folder.resolve("count.xml"), round));
      List<Double> xml = new ArrayList<>();
      List<Double> text = new ArrayList<>();
      List<Double> workbook = new ArrayList<>();
      for (int run = 0; run < 3; run++) {
        xml.add(sync(warehouse.write(folder.resolve("count.xml"), ++round)));
        text.add(sync(text(warehouse.rows(++round))));
        workbook.add(sync(workbook(warehouse.rows(++round))));
      }
      Figures.report(
          "Repeat sync from CSV, median", Figures.median(text), "XML", Figures.median(xml));
      Figures.report(
          "Repeat sync from XLSX, median", Figures.median(workbook), "XML", Figures.median(xml));
      stores(0);
      Figures.report(
          "Repeat sync of " + STORES + " stores in one CSV",
          stores(1),
          "CSV of one node",
          Figures.median(text));
    }
  }

  private double sync(Path file) throws Exception {
    double time =
        Figures.seconds(() -> client.settled(upload(file, file.getFileName().toString())));
    assertThat(client.awaitLoad("shipNode=DC", StockClient::rests).getInt("differences"))
        .isEqualTo(warehouse.changes(round));
    warehouse.check(client.api(), round);
    return time;
  }

  private double stores(int ofRound) throws Exception {
    List<Warehouse> stores =
        IntStream.range(0, STORES)
            .mapToObj(i -> new Warehouse("S" + i, SUPPLIES / 2 / STORES))
            .toList();
    Path file = text(stores.stream().flatMap(store -> store.rows(ofRound)));
    String name = "stores-" + ofRound + ".csv";
    String loads = "/inventory/loads?limit=1000&fileName=" + name;
    double time =
        Figures.seconds(() -> {
          upload(file, name);
          await()
              .atMost(Duration.ofMinutes(10))
              .until(() ->
                  Stream.of("RECEIVING", "SYNCING")
                      .allMatch(state -> client.api().list(loads + "&state=" + state).isEmpty()));
        });
    assertThat(client.api().list(loads + "&state=APPLIED")).hasSize(STORES);
    for (Warehouse store : stores) {
      store.check(client.api(), ofRound);
    }
    return time;
  }

  private String upload(Path file, String name) throws IOException {
    return client
        .api()
        .send(
            "POST",
            "/inventory/loads?fileName=" + name + COMPLETE,
            "application/octet-stream",
            BodyPublishers.ofFile(file))
        .ok()
        .json()
        .getString("groupId");
  }

  private Path text(Stream<List<String>> rows) throws IOException {
    Stream<String> lines =
        Stream.concat(Stream.of(Warehouse.HEADINGS), rows).map(row -> String.join(",", row));
    return Files.write(folder.resolve("count.csv"), lines.toList());
  }

  private Path workbook(Stream<List<String>> rows) throws IOException {
    Path file = folder.resolve("count.xlsx");
    try (OutputStream out = Files.newOutputStream(file);
        Workbook workbook = new Workbook(out, "Benchmark", "1.0")) {
      Worksheet sheet = workbook.newWorksheet("Count");
      Iterator<List<String>> all = Stream.concat(Stream.of(Warehouse.HEADINGS), rows).iterator();
      for (int line = 0; all.hasNext(); line++) {
        List<String> cells = all.next();
        for (int column = 0; column < cells.size(); column++) {
          if (line > 0 && column == cells.size() - 1) {
            sheet.value(line, column, Integer.parseInt(cells.get(column)));
          } else if (!cells.get(column).isEmpty()) {
            sheet.value(line, column, cells.get(column));
          }
        }
      }
    }
    return file;
  }
}
