package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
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
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.tallyhouse.inventory.StockEvent.Adjustment;
import org.tallyhouse.inventory.StockEvent.Count;
import org.tallyhouse.inventory.StockEvent.Extent;
import org.tallyhouse.inventory.StockEvent.Fields;
import org.tallyhouse.inventory.StockEvent.Item;
import org.tallyhouse.inventory.StockModel;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.testing.Installation;

/** What the stock must be, by the time rule, whatever order things arrive in. */
final class StockTruth {
  static final int ITEMS = 1500;

  /** An item and the supplies that each count of it lists. */
  record Article(Item item, List<Fields> supplies) {}

  static final List<Article> ARTICLES =
      IntStream.range(0, ITEMS).mapToObj(StockTruth::article).toList();

  private final Instant start =
      Instant.now().minus(Duration.ofHours(1)).truncatedTo(ChronoUnit.SECONDS);
  private final Map<String, StockModel> models = new HashMap<>();
  private final Map<String, Set<String>> adjustmentIds = new HashMap<>();
  private final Set<String> checked = new HashSet<>();
  private long ticks;

  /** Each has one to three lots of GOOD. Some are held in KG, and some also have DAMAGED. */
  private static Article article(int number) {
    Fields unit = Fields.NONE.with(SupplyField.UNIT_OF_MEASURE, number % 7 == 0 ? "KG" : "EACH");
    List<Fields> supplies = new ArrayList<>();
    for (int lot = 0; lot <= number % 3; lot++) {
      supplies.add(
          unit.with(SupplyField.PRODUCT_CLASS, "GOOD").with(SupplyField.LOT_NUMBER, "L" + lot));
    }
    if (number % 5 == 0) {
      supplies.add(unit.with(SupplyField.PRODUCT_CLASS, "DAMAGED"));
    }
    return new Article(new Item("ACME", "I" + number), supplies);
  }

  /** How many supplies a count of a stretch of items lists. */
  static int supplies(int from, int to) {
    return ARTICLES.subList(from, to).stream().mapToInt(article -> article.supplies.size()).sum();
  }

  synchronized long tick() {
    return ++ticks;
  }

  Instant time(long tick) {
    return start.plusMillis(tick);
  }

  /** Notes a count of a stretch of a node's items, and returns their XML, 100 to a message. */
  synchronized List<String> count(
      String node, long tick, Extent extent, int from, int to, Random random) {
    Map<Item, Map<Fields, Integer>> listed = new HashMap<>();
    List<String> messages = new ArrayList<>();
    for (int first = from; first < to; first += 100) {
      StringBuilder xml = new StringBuilder();
      for (Article article : ARTICLES.subList(first, Math.min(to, first + 100))) {
        Map<Fields, Integer> quantities = new HashMap<>();
        for (Fields supply : article.supplies) {
          quantities.put(supply, 1 + random.nextInt(6));
          xml.append(StockXml.item(article.item.id(), quantities.get(supply), supply.xml()));
        }
        listed.put(article.item, Map.copyOf(quantities));
      }
      messages.add(xml.toString());
    }
    model(node).add(tick, new Count(time(tick), Map.copyOf(listed), extent, "", ""));
    return messages;
  }

  /** Notes an adjustment at a time of its own, and returns its XML. */
  synchronized String adjust(String node, Item item, Fields given, int quantity, boolean absolute) {
    long tick = tick();
    model(node).add(tick, new Adjustment(time(tick), item, given, quantity, absolute));
    adjustmentIds.computeIfAbsent(node, _ -> new HashSet<>()).add(Long.toString(tick));
    return StockXml.adjustment(
        node,
        item.id(),
        quantity,
        "%s AdjustmentID='%d' AdjustedAt='%s' AdjustmentType='%s'"
            .formatted(given.xml(), tick, time(tick), absolute ? "ABSOLUTE" : "ADJUSTMENT"));
  }

  private StockModel model(String node) {
    return models.computeIfAbsent(node, _ -> new StockModel("GOOD"));
  }

  /** Checks each quantity, and that the history adds up to it: no change is missing or doubled. */
  synchronized void check(Installation server, String node) throws IOException {
    if (!checked.add(node)) {
      return;
    }
    Map<String, Integer> stock = new HashMap<>();
    for (CSVRecord row : rows(server, "/inventory/supplies?shipNode=" + node)) {
      assertThat(stock.put(label(row), Integer.valueOf(row.get("Quantity")))).isNull();
    }
    Map<String, Integer> history = new HashMap<>();
    Map<String, Set<String>> adjusted = new HashMap<>();
    for (CSVRecord row : rows(server, "/inventory/history?shipNode=" + node)) {
      history.merge(label(row), Integer.valueOf(row.get("Change")), Integer::sum);
      String id = row.get("AdjustmentID");
      if (!id.isEmpty()) {
        assertThat(adjusted.computeIfAbsent(id, _ -> new HashSet<>()).add(label(row)))
            .as("whether adjustment %s has only one row for %s", id, label(row))
            .isTrue();
      }
    }
    Map<String, Integer> expected = model(node).stock();
    assertThat(withoutZeros(stock)).as(node).isEqualTo(expected);
    assertThat(withoutZeros(history)).as("the history of " + node).isEqualTo(expected);
    assertThat(adjusted.keySet()).isEqualTo(adjustmentIds.getOrDefault(node, Set.of()));
  }

  private static Iterable<CSVRecord> rows(Installation server, String path) throws IOException {
    return CSVFormat.RFC4180
        .builder()
        .setHeader()
        .get()
        .parse(new StringReader(server.admin().csv(path)));
  }

  private static String label(CSVRecord row) {
    return Item.label(field -> row.get(field.xmlName()));
  }

  private static Map<String, Integer> withoutZeros(Map<String, Integer> quantities) {
    quantities.values().removeIf(quantity -> quantity == 0);
    return quantities;
  }
}
