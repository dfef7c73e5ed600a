package org.tallyhouse.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.Warehouse;
import org.tallyhouse.testing.ServerProcess;

/** Syncs of one large ship node through the packaged server, in turn with Spring Batch. */
@Tag("packaged")
@Tag("benchmark")
class StockSyncBenchmarkIT {
  private static final String PEER = "Spring Batch";

  private final Warehouse warehouse =
      new Warehouse("DC", Integer.getInteger("benchmark.supplies", 1_000_000) / 2);
  private StockClient client;
  private SpringBatchSync peer;
  @TempDir Path folder;

  private record Times(double ours, double theirs) {}

  @Test
  void syncsBesideSpringBatch() throws Exception {
    try (ServerProcess server = ServerProcess.unpack("benchmark", Map.of()).start();
        SpringBatchSync job = new SpringBatchSync(folder)) {
      client = new StockClient(server.installation());
      peer = job;
      report("First load", round(warehouse, 0));
      List<Times> repeats = List.of(round(warehouse, 1), round(warehouse, 2), round(warehouse, 3));
      repeats.forEach(times -> report("Repeat sync", times));
      double theirs = Figures.median(repeats.stream().map(Times::theirs).toList());
      report(
          "Repeat sync, median",
          new Times(Figures.median(repeats.stream().map(Times::ours).toList()), theirs));
      report("Repeat sync, partial", round(warehouse.withTerms(StockXml.PARTIAL), 4));
      report("Repeat sync by JMS", new Times(byJms(5), theirs(warehouse, 5)));
      report("Every quantity changed", round(warehouse.allChangedIn(6), 6));
    }
  }

  private static void report(String work, Times times) {
    Figures.report(work, times.ours, PEER, times.theirs);
  }

  private Times round(Warehouse stock, int round) throws Exception {
    double ours = Figures.sync(client, stock.write(file(), round), stock.changes(round));
    stock.check(client.api(), round);
    return new Times(ours, theirs(stock, round));
  }

  private double theirs(Warehouse stock, int round) throws Exception {
    double time = Figures.seconds(() -> peer.sync(stock.shipNode(), file()));
    peer.check(stock, round);
    return time;
  }

  private Path file() {
    return folder.resolve("stock.xml");
  }

  /** Persistent text messages in transactions of 100, and an EOF with no count. */
  private double byJms(int round) throws Exception {
    warehouse.write(file(), round);
    List<String> messages =
        warehouse
            .messages(round)
            .map(
                items -> StockXml.message("by-jms", warehouse.shipNode(), StockXml.COMPLETE, items))
            .toList();
    double time =
        Figures.seconds(() -> {
          client.asFeeder(
              JMSContext.SESSION_TRANSACTED,
              jms -> {
                Queue queue = StockClient.queue(jms);
                for (int i = 0; i < messages.size(); i++) {
                  jms.createProducer().send(queue, messages.get(i));
                  if (i % 100 == 99) {
                    jms.commit();
                  }
                }
                jms.createProducer().send(queue, StockXml.eof("by-jms", ""));
                jms.commit();
              });
          client.settled("by-jms");
        });
    assertThat(client.settled("by-jms").getInt("differences")).isEqualTo(warehouse.changes(round));
    warehouse.check(client.api(), round);
    return time;
  }
}
