package org.tallyhouse.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.testing.Installation;

/** Sends adjustments, which race the counts of their nodes. */
final class Sales extends Sender {
  private static final int ITEMS = 20;

  private final StockTruth truth;
  private int sent;

  Sales(List<Installation> servers, long seed, StockTruth truth) {
    super(servers, seed);
    this.truth = truth;
  }

  @Override
  void sendOne() {
    StringBuilder xml = new StringBuilder("<Items>");
    for (int i = 0; i < ITEMS; i++) {
      String node = Counts.NODES.get(random.nextInt(Counts.NODES.size()));
      String item = "I" + random.nextInt(StockTruth.ITEMS);
      int change = random.nextBoolean() ? 1 + random.nextInt(5) : -1;
      long tick = truth.tick();
      truth.adjust(node, item, tick, change);
      xml.append(
          StockXml.adjustment(
              node,
              item,
              change,
              "AdjustmentID='%d' AdjustedAt='%s'".formatted(tick, truth.time(tick))));
    }
    untilAcknowledged(
        server -> answered(server.admin().post("/inventory/adjustments", xml + "</Items>")).ok());
    sent += ITEMS;
  }

  /** Comes after the checks of the counts, which wait for their loads. */
  @Override
  String check(Installation server) {
    try {
      for (String node : Counts.NODES) {
        truth.check(server, node);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return sent + " adjustments";
  }
}
