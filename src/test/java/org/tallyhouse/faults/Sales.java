package org.tallyhouse.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tallyhouse.faults.StockTruth.Article;
import org.tallyhouse.inventory.StockEvent.Fields;
import org.tallyhouse.testing.Installation;

/** Sends adjustments that race the counts of their nodes. Its tills name no lot, class or unit. */
final class Sales extends Sender {
  private static final int ITEMS = 20;

  /**
   * Only so many items are adjusted before a receipt has named one of their supplies. With 20 such
   * provisional supplies in stock, the guard could hold a node's first complete count for zeroing
   * them.
   */
  private static final int SOLD_UNKNOWN = 15;

  private final Set<String> received = new HashSet<>();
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
      int number = random.nextInt(i == 0 ? SOLD_UNKNOWN : StockTruth.ITEMS);
      Article article = StockTruth.ARTICLES.get(number);
      if (number >= SOLD_UNKNOWN && received.add(node + "/" + number)) {
        Fields lot = article.supplies().getFirst();
        xml.append(truth.adjust(node, article.item(), lot, 1 + random.nextInt(5), false));
        sent++;
      }
      boolean absolute = random.nextInt(10) == 0;
      int quantity =
          absolute || random.nextBoolean() ? 1 + random.nextInt(5) : -1 - random.nextInt(3);
      xml.append(truth.adjust(node, article.item(), Fields.NONE, quantity, absolute));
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
