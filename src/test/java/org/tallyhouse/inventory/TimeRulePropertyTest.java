package org.tallyhouse.inventory;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.inventory.StockModel.Lot;
import org.tallyhouse.inventory.history.Change;
import org.tallyhouse.inventory.history.History;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadView;
import org.tallyhouse.platform.Paging;

/** Random counts and adjustments, in random order and with repeats, end at the model's stock. */
@Tag("database")
class TimeRulePropertyTest {
  private static final List<String> ORGANIZATIONS = List.of("A", "B");
  private static final List<String> TYPES = List.of("ONHAND", "INTRANSIT");

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("test.seeds", 12));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyOrderOfArrivalEndsAtTheRulesResult(int seed) {
    Scenario scenario = new Scenario(InventoryRig.shared(), seed, 2);
    for (int step = 0; step < 30; step++) {
      scenario.step();
      scenario.check();
    }
    scenario.checkHistory();
  }

  @Test
  void soDoesALoadTooLargeForTheMemory() {
    try (InventoryRig rig = new InventoryRig(Map.of("tallyhouse.inventory.diff.megabytes", "1"))) {
      Scenario scenario = new Scenario(rig, 5, 2000);
      scenario.load(50, true, true);
      scenario.load(100, false, true);
      for (int i = 0; i < 40; i++) {
        scenario.adjust(scenario.random.nextInt(120));
      }
      scenario.load(70, true, true);
      scenario.check();
      scenario.checkHistory();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void adjustmentsRacingASyncAreNeitherLostNorRefused(int seed) {
    Scenario scenario = new Scenario(InventoryRig.shared(), seed, 2000);
    scenario.load(10, true, true);
    AtomicBoolean syncing = new AtomicBoolean(true);
    CompletableFuture<Integer> till =
        CompletableFuture.supplyAsync(
            () -> {
              int booked = 0;
              for (; syncing.get(); booked++) {
                // With the second seed, some are dated before the running count. None is at its
                // time.
                scenario.adjust(2 * (seed == 1 ? 40 + booked % 20 : booked % 60) + 1);
              }
              return booked;
            });
    scenario.load(60, true, true);
    scenario.load(70, false, true);
    syncing.set(false);

    assertThat(till.join()).isGreaterThan(10);
    scenario.check();
    scenario.checkHistory();
  }

  private static final class Scenario {
    final Random random;
    private final InventoryRig rig;
    private final String node = InventoryRig.unique("N");
    private final StockModel model = new StockModel();
    private final List<Lot> keys = new ArrayList<>();
    private final List<Runnable> repeats = new CopyOnWriteArrayList<>();
    private final Deque<Runnable> reported = new ArrayDeque<>();
    private final AtomicInteger received = new AtomicInteger();
    private final Instant start =
        Instant.now().minus(Duration.ofHours(5)).truncatedTo(ChronoUnit.MINUTES);

    Scenario(InventoryRig rig, int seed, int items) {
      this.rig = rig;
      this.random = new Random(seed * 7919L);
      for (String organization : ORGANIZATIONS) {
        for (int item = 0; item < items; item++) {
          keys.add(new Lot(organization, item, "L1", "ONHAND"));
          keys.add(new Lot(organization, item, "L2", "ONHAND"));
          keys.add(new Lot(organization, item, "L1", "INTRANSIT"));
        }
      }
    }

    void step() {
      // Few different times, so that many fall together.
      int minute = received.get() / 4 + random.nextInt(6);
      int choice = random.nextInt(10);
      if (choice < 4) {
        adjust(minute);
      } else if (choice < 8) {
        load(minute, random.nextInt(3) == 0, random.nextInt(4) > 0);
      } else if (choice == 8 && !repeats.isEmpty()) {
        pick(repeats).run();
      } else if (!reported.isEmpty()) {
        reported.remove().run();
      }
    }

    void adjust(int minute) {
      Instant time = start.plusSeconds(60L * minute);
      Lot key = pick(keys);
      int quantity = random.nextInt(9) - 4;
      boolean absolute = random.nextInt(4) == 0;
      int number = received.incrementAndGet();
      String attributes =
          "%s AdjustedAt='%s' AdjustmentID='%d' AdjustmentType='%s'"
              .formatted(key.attributes(), time, number, absolute ? "ABSOLUTE" : "");
      String xml =
          StockXml.adjustment(node, key.itemId(), quantity, attributes)
              .replace("ACME", key.organization());
      rig.adjust(xml);
      repeats.add(() -> rig.adjust(xml));
      if (absolute) {
        model.count(time, number, Map.of(key, quantity), other -> false);
      } else {
        model.adjust(time, key, quantity);
      }
    }

    void load(int minute, boolean complete, boolean apply) {
      Instant time = start.plusSeconds(60L * minute);
      boolean narrow = complete && keys.size() < 100;
      String organization = narrow && random.nextInt(3) == 0 ? pick(ORGANIZATIONS) : "";
      String type = narrow && random.nextInt(3) == 0 ? pick(TYPES) : "";
      String attributes =
          "SnapshotTime='%s' ApplyDifferences='%s' CompleteInventoryFlag='%s' InventoryOrganizationCodes='%s' SupplyTypes='%s'"
              .formatted(time, apply, complete, organization, type);
      Map<Lot, Integer> listed = new HashMap<>();
      String group = InventoryRig.unique("G");
      String[] messages = messages(group, attributes, listed);
      int number = received.incrementAndGet();
      rig.send(messages);
      repeats.add(() -> rig.send(messages));

      Runnable applying =
          () -> {
            LoadView load = rig.settled(group);
            while (load.state().isUndecided()) {
              load = rig.apply(load);
            }
            assertThat(load.state()).isIn(LoadState.APPLIED, LoadState.SUPERSEDED);
            model.count(
                time,
                number,
                listed,
                key ->
                    complete
                        && key.organization().startsWith(organization)
                        && key.type().startsWith(type));
          };
      if (apply) {
        applying.run();
      } else {
        assertThat(rig.settled(group).state()).isIn(LoadState.REPORTED, LoadState.SUPERSEDED);
        reported.add(applying);
      }
    }

    /** Three numbered messages and their EOF, in any order. Some supplies are in two bins. */
    private String[] messages(String group, String attributes, Map<Lot, Integer> listed) {
      List<StringBuilder> parts = Stream.generate(StringBuilder::new).limit(3).toList();
      for (Lot key : keys) {
        for (int bins = new int[] {0, 0, 1, 1, 1, 2}[random.nextInt(6)]; bins > 0; bins--) {
          int quantity = random.nextInt(4);
          listed.merge(key, quantity, Integer::sum);
          pick(parts)
              .append(StockXml.item(key.organization(), key.itemId(), quantity, key.attributes()));
        }
      }
      List<String> messages = new ArrayList<>(List.of(StockXml.eof(group, "MessageCount='3'")));
      for (int i = 0; i < 3; i++) {
        messages.add(
            StockXml.message(
                group,
                node,
                attributes + " MessageSequence='" + (i + 1) + "'",
                parts.get(i).toString()));
      }
      Collections.shuffle(messages, random);
      return messages.toArray(String[]::new);
    }

    private <T> T pick(List<T> choices) {
      return choices.get(random.nextInt(choices.size()));
    }

    void check() {
      assertThat(rig.stock(node)).as("after %s arrivals", received).isEqualTo(model.stock());
    }

    /** Each change starts where the one before it ended, and the last ends at the stock. */
    void checkHistory() {
      History.Filter filter = new History.Filter(node, null, null, null, null);
      int limit = keys.size() < 100 ? 7 : 5000;
      List<Change> changes =
          InventoryRig.all(paging -> rig.history.list(filter, new Paging(limit, paging.after())));
      Collections.reverse(changes);
      Map<String, Integer> replayed = new TreeMap<>();
      for (Change change : changes) {
        Integer before =
            replayed.put(
                InventoryRig.label(change.key()), Quantities.decimal(change.quantity()).intValue());
        assertThat(Quantities.decimal(change.held()).intValue())
            .isEqualTo(requireNonNullElse(before, 0));
      }
      replayed.values().removeIf(quantity -> quantity == 0);
      assertThat(replayed).isEqualTo(model.stock());
    }
  }
}
