package org.tallyhouse.inventory.timerule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockEvent.Extent;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.timerule.Arrival.Load;
import org.tallyhouse.inventory.timerule.Arrival.Request;

/**
 * Random counts and adjustments, in random order and with repeats, give the stock of a replay in
 * the order of their times. {@code -Dtest.seeds} says how many scenarios to run, and {@code
 * -Dtest.seeds.from} with which to begin.
 */
@Tag("database")
class TimeRulePropertyTest {
  private static final int FIRST_SEED = Integer.getInteger("test.seeds.from", 0);
  private static final int SEEDS = Integer.getInteger("test.seeds", 10);

  static IntStream seeds() {
    return IntStream.range(FIRST_SEED, FIRST_SEED + SEEDS);
  }

  static IntStream someSeeds() {
    return seeds().limit(Math.max(1, SEEDS / 3));
  }

  static IntStream fewSeeds() {
    return seeds().limit(2 + SEEDS / 50);
  }

  /** Six seeds in a row give each combination of the kinds of load that the spill test sends. */
  static IntStream spillSeeds() {
    return seeds().limit(6 + SEEDS / 50);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theStockIsTheModelsAfterEveryArrival(int seed) {
    RandomArrivals random = new RandomArrivals(seed, 1 + seed % 3, true);
    Shrinker.check(
        random.scenario(24),
        scenario -> {
          ModelledNode node =
              new ModelledNode(InventoryRig.shared(), seed % 5 == 4 ? "RETURNED" : "GOOD");
          if (seed % 4 == 3) {
            node.receive(random.filler());
          }
          for (Arrival arrival : scenario) {
            node.receive(arrival);
            node.checkStock();
          }
          node.checkHistory(seed % 4 == 3 ? 70 : 7);
        });
  }

  @ParameterizedTest
  @MethodSource("someSeeds")
  void twoOrdersOfArrivalGiveTheSameStock(int seed) {
    RandomArrivals random = new RandomArrivals(seed, 1 + seed % 2, false);
    List<Arrival> arrivals = random.withCountsApart(20);
    List<Arrival> otherOrder = random.shuffledWithRepeats(arrivals);

    assertThat(stockAfter(otherOrder))
        .as("the stock after %s", otherOrder)
        .isEqualTo(stockAfter(seed % 4 < 2 ? arrivals : random.shuffledWithRepeats(arrivals)));
  }

  private static Map<String, Integer> stockAfter(List<Arrival> arrivals) {
    InventoryRig rig = InventoryRig.shared();
    NodeFeed feed = new NodeFeed(rig, "GOOD");
    for (Arrival arrival : arrivals) {
      if (arrival instanceof Request request) {
        assertThat(feed.send(request)).isTrue();
      } else if (arrival instanceof Load load) {
        LoadView sent = feed.send(load);
        assertThat((sent.state() == LoadState.HELD ? rig.apply(sent) : sent).state())
            .isIn(LoadState.APPLIED, LoadState.SUPERSEDED);
      }
    }
    return feed.stock();
  }

  @ParameterizedTest
  @MethodSource("spillSeeds")
  void aLoadTooLargeForTheMemoryFollowsTheRule(int seed) {
    try (InventoryRig rig = new InventoryRig(Map.of("tallyhouse.inventory.diff.megabytes", "1"))) {
      // Long ids fill the memory with fewer supplies.
      RandomArrivals random = new RandomArrivals(seed, 2400, false, "x".repeat(190));
      ModelledNode node = new ModelledNode(rig, "GOOD");
      node.receiveAndApprove(random.load(50, Extent.COMPLETE));
      node.receiveAndApprove(
          random.load(100, seed % 2 == 0 ? Extent.PARTIAL : Extent.COMPLETE_ITEMS));
      for (int i = 0; i < 40; i++) {
        node.receive(random.request(() -> random.below(120)));
      }
      node.receiveAndApprove(random.load(70, List.of(Extent.values()).get(2 - seed % 3)));

      assertThat(node.partitionsOfLoads()).hasSize(3).allMatch(partitions -> partitions > 1);
      node.checkStock();
      node.checkHistory(5000);
    }
  }

  @ParameterizedTest
  @MethodSource("fewSeeds")
  void adjustmentsRacingASyncAreNeitherLostNorRefused(int seed) {
    RandomArrivals random = new RandomArrivals(seed, 2500, false);
    ModelledNode node = new ModelledNode(InventoryRig.shared(), "GOOD");
    node.receiveAndApprove(random.load(10, Extent.COMPLETE));
    List<Load> loads =
        List.of(
            random.load(60, Extent.COMPLETE),
            random.load(70, seed % 4 < 2 ? Extent.PARTIAL : Extent.COMPLETE_ITEMS));
    // With odd seeds, some are dated before the running count. None is at its time.
    int earliest = seed % 2 == 0 ? 40 : 0;
    AtomicBoolean syncing = new AtomicBoolean(true);
    CompletableFuture<Integer> till =
        CompletableFuture.supplyAsync(() -> {
          int requests = 0;
          for (; syncing.get(); requests++) {
            node.receive(random.request(() -> 2 * (earliest + random.below(60)) + 1));
          }
          return requests;
        });
    try {
      loads.forEach(node::receiveAndApprove);
    } finally {
      syncing.set(false);
    }

    assertThat(till.join()).isPositive();
    node.checkStock();
    node.checkHistory(5000);
  }
}
