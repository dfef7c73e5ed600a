package org.tallyhouse.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.tallyhouse.testing.ApiClient;

/**
 * A made-up warehouse of any size. Each item has an on-hand lot and a supply in transit, and from
 * one round to the next about 2% of the quantities change.
 */
public record Warehouse(String shipNode, int items, String terms, int roundOfAllChanges) {
  /** The headings of its {@link #rows}. */
  public static final List<String> HEADINGS =
      List.of(
          "ShipNode",
          "Organization",
          "SKU",
          "ProductClass",
          "UOM",
          "SupplyType",
          "Lot",
          "ETA",
          "SupplyReference",
          "Qty");

  private static final int ITEMS_PER_MESSAGE = 100;

  public Warehouse(String shipNode, int items) {
    this(shipNode, items, StockXml.COMPLETE, -1);
  }

  public Warehouse withTerms(String attributes) {
    return new Warehouse(shipNode, items, attributes, roundOfAllChanges);
  }

  /** The same, but that in one round every quantity changes. */
  public Warehouse allChangedIn(int round) {
    return new Warehouse(shipNode, items, terms, round);
  }

  public int supplies() {
    return 2 * items;
  }

  /** The quantity of a supply in a round. Supplies are numbered in pairs, on hand first. */
  public int quantity(int supply, int round) {
    int quantity = 1 + Math.floorMod(MurmurHash3.hash32(supply, 0L), 500);
    for (int past = 1; past <= round; past++) {
      quantity +=
          past == roundOfAllChanges
                  || Math.floorMod(MurmurHash3.hash32(supply, (long) past), 50) == 0
              ? 1
              : 0;
    }
    return quantity;
  }

  /** How many supplies differ from the round before. */
  public int changes(int round) {
    return round == 0
        ? supplies()
        : (int)
            IntStream.range(0, supplies())
                .filter(supply -> quantity(supply, round) != quantity(supply, round - 1))
                .count();
  }

  /** The content of each {@code <Items>} of a round's count, with the items in shuffled order. */
  public Stream<String> messages(int round) {
    List<Integer> order = order(round);
    return IntStream.iterate(0, from -> from < items, from -> from + ITEMS_PER_MESSAGE)
        .mapToObj(from ->
            order.subList(from, Math.min(items, from + ITEMS_PER_MESSAGE)).stream()
                .map(item -> item(item, round))
                .collect(Collectors.joining()));
  }

  private List<Integer> order(int round) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, items).boxed().toList());
    Collections.shuffle(order, new Random(round));
    return order;
  }

  /** The same count as the rows of a table. */
  public Stream<List<String>> rows(int round) {
    return order(round).stream()
        .flatMap(item -> {
          String id = "SKU-" + digits(item, 8);
          String eta = "2027-03-" + digits(1 + item % 28, 2);
          return Stream.of(
              List.of(
                  shipNode,
                  "ACME",
                  id,
                  "GOOD",
                  "EACH",
                  "ONHAND",
                  "LOT-" + digits(item % 9973, 5),
                  "",
                  "",
                  "" + quantity(2 * item, round)),
              List.of(
                  shipNode,
                  "ACME",
                  id,
                  "GOOD",
                  "EACH",
                  "INTRANSIT",
                  "",
                  eta,
                  "PO-" + digits(item % 9973, 6),
                  "" + quantity(2 * item + 1, round)));
        });
  }

  /** Joined and not formatted, which for ten million would take a minute. */
  private String item(int item, int round) {
    return "<Item InventoryOrganizationCode=\"ACME\" ItemID=\"SKU-"
        + digits(item, 8)
        + "\" ProductClass=\"GOOD\" UnitOfMeasure=\"EACH\"><Supplies><Supply SupplyType=\"ONHAND\" Quantity=\""
        + quantity(2 * item, round)
        + "\" AvailabilityType=\"TRACK\"><Tag LotNumber=\"LOT-"
        + digits(item % 9973, 5)
        + "\"/></Supply><Supply SupplyType=\"INTRANSIT\" Quantity=\""
        + quantity(2 * item + 1, round)
        + "\" ETA=\"2027-03-"
        + digits(1 + item % 28, 2)
        + "\" SupplyReference=\"PO-"
        + digits(item % 9973, 6)
        + "\" AvailabilityType=\"TRACK\"/></Supplies></Item>\n";
  }

  private static String digits(int number, int width) {
    return Integer.toString(1_000_000_000 + number).substring(10 - width);
  }

  /** Writes a round's count. */
  public Path write(Path file, int round) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("<Inventory ShipNode=\"" + shipNode + "\" " + terms + ">\n");
      for (Iterator<String> messages = messages(round).iterator(); messages.hasNext(); ) {
        out.write("<Items>\n" + messages.next() + "</Items>\n");
      }
      out.write("</Inventory>\n");
    }
    return file;
  }

  /** Checks that a stock holds each supply once, with its quantity of a round. */
  public final class Check {
    private final int round;
    private final BitSet seen = new BitSet();

    public Check(int round) {
      this.round = round;
    }

    public void supply(String itemId, String supplyType, BigDecimal quantity) {
      int supply =
          2 * Integer.parseInt(itemId.substring("SKU-".length()))
              + (supplyType.equals("ONHAND") ? 0 : 1);
      if (seen.get(supply) || quantity.intValueExact() != quantity(supply, round)) {
        throw new AssertionError(
            itemId + " " + supplyType + " is doubled, or wrong at " + quantity);
      }
      seen.set(supply);
    }

    public void end() {
      assertThat(seen.cardinality()).isEqualTo(supplies());
    }
  }

  /** Checks a server's stock against a round. */
  public void check(ApiClient api, int round) throws IOException {
    Check check = new Check(round);
    try (Reader csv = api.streamCsv("/inventory/supplies?shipNode=" + shipNode)) {
      for (CSVRecord row : CSVFormat.RFC4180.builder().setHeader().get().parse(csv)) {
        check.supply(row.get("ItemID"), row.get("SupplyType"), new BigDecimal(row.get("Quantity")));
      }
    }
    check.end();
  }
}
