package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.tallyhouse.inventory.StockClient;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.testing.Installation;

/** What the stock must be, by the time rule, whatever order things arrive in. */
final class StockTruth {
  static final int ITEMS = 1500;

  private record Count(long tick, int quantity) {}

  private record Place(String node, String item) {}

  private final Instant start =
      Instant.now().minus(Duration.ofHours(1)).truncatedTo(ChronoUnit.SECONDS);
  private final Map<Place, Count> counts = new HashMap<>();
  private final Map<Place, TreeMap<Long, Integer>> changes = new HashMap<>();
  private final Set<String> checked = new HashSet<>();
  private long ticks;

  synchronized long tick() {
    return ++ticks;
  }

  Instant time(long tick) {
    return start.plusMillis(tick);
  }

  /** Notes a count of a stretch of a node's items, and returns their XML, 100 to a message. */
  synchronized List<String> count(String node, long tick, int from, int to, Random random) {
    List<String> messages = new ArrayList<>();
    for (int first = from; first < to; first += 100) {
      StringBuilder xml = new StringBuilder();
      for (int i = first; i < Math.min(to, first + 100); i++) {
        Count count = new Count(tick, 1 + random.nextInt(6));
        counts.merge(
            new Place(node, "I" + i), count, (one, other) -> one.tick > other.tick ? one : other);
        xml.append(StockXml.item("I" + i, count.quantity));
      }
      messages.add(xml.toString());
    }
    return messages;
  }

  synchronized void adjust(String node, String item, long tick, int change) {
    changes.computeIfAbsent(new Place(node, item), place -> new TreeMap<>()).put(tick, change);
  }

  /** Checks each quantity, and that the history adds up to it: no change is missing or doubled. */
  synchronized void check(Installation server, String node) throws IOException {
    if (!checked.add(node)) {
      return;
    }
    Map<String, Integer> expected = new HashMap<>();
    for (int i = 0; i < ITEMS; i++) {
      Place place = new Place(node, "I" + i);
      Count count = counts.getOrDefault(place, new Count(0, 0));
      expected.put(
          place.item,
          count.quantity
              + changes.getOrDefault(place, new TreeMap<>()).tailMap(count.tick).values().stream()
                  .mapToInt(change -> change)
                  .sum());
    }
    Map<String, Integer> history = new HashMap<>();
    List<String> adjustments = new ArrayList<>();
    Reader csv = new StringReader(server.admin().csv("/inventory/history?shipNode=" + node));
    for (CSVRecord row : CSVFormat.RFC4180.builder().setHeader().get().parse(csv)) {
      history.merge(row.get("ItemID"), Integer.valueOf(row.get("Change")), Integer::sum);
      if (!row.get("AdjustmentID").isEmpty()) {
        adjustments.add(row.get("AdjustmentID"));
      }
    }
    assertThat(withoutZeros(new StockClient(server).stock(node)))
        .as(node)
        .isEqualTo(withoutZeros(expected));
    assertThat(withoutZeros(history))
        .as("the history of " + node)
        .isEqualTo(withoutZeros(expected));
    assertThat(adjustments.stream().map(Long::valueOf).sorted())
        .isEqualTo(
            changes.entrySet().stream()
                .filter(of -> of.getKey().node.equals(node))
                .flatMap(of -> of.getValue().keySet().stream())
                .sorted()
                .toList());
  }

  private static Map<String, Integer> withoutZeros(Map<String, Integer> quantities) {
    quantities.values().removeIf(quantity -> quantity == 0);
    return quantities;
  }
}
