package org.tallyhouse.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.tallyhouse.testing.ApiClient;

/**
 * A made-up warehouse of any size. Each item has an on-hand lot and a supply in transit, and from
 * one round to the next about 2% of the quantities change.
 */
public record Warehouse(String shipNode, int items) {
  private static final int ITEMS_PER_MESSAGE = 100;
  private static final String ITEM =
      """
      <Item InventoryOrganizationCode="ACME" ItemID="SKU-%1$08d" ProductClass="GOOD" UnitOfMeasure="EACH"><Supplies>\
      <Supply SupplyType="ONHAND" Quantity="%2$d" AvailabilityType="TRACK"><Tag LotNumber="LOT-%4$05d"/></Supply>\
      <Supply SupplyType="INTRANSIT" Quantity="%3$d" ETA="2027-03-%5$02d" SupplyReference="PO-%4$06d" AvailabilityType="TRACK"/>\
      </Supplies></Item>
      """;

  public int supplies() {
    return 2 * items;
  }

  /** The quantity of a supply in a round. Supplies are numbered in pairs, on hand first. */
  public int quantity(int supply, int round) {
    int quantity = 1 + Math.floorMod(MurmurHash3.hash32(supply, 0L), 500);
    for (int past = 1; past <= round; past++) {
      quantity += Math.floorMod(MurmurHash3.hash32(supply, (long) past), 50) == 0 ? 1 : 0;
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

  /** Writes a round's complete count, with its items in shuffled order. */
  public Path write(Path file, int round) throws IOException {
    List<Integer> order = new ArrayList<>(IntStream.range(0, items).boxed().toList());
    Collections.shuffle(order, new Random(round));
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(
          "<Inventory ShipNode=\""
              + shipNode
              + "\" ApplyDifferences=\"Y\" CompleteInventoryFlag=\"Y\">\n");
      for (int from = 0; from < items; from += ITEMS_PER_MESSAGE) {
        out.write("<Items>\n");
        for (int item : order.subList(from, Math.min(items, from + ITEMS_PER_MESSAGE))) {
          out.write(
              ITEM.formatted(
                  item,
                  quantity(2 * item, round),
                  quantity(2 * item + 1, round),
                  item % 9973,
                  1 + item % 28));
        }
        out.write("</Items>\n");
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
    Reader csv = new StringReader(api.csv("/inventory/supplies?shipNode=" + shipNode));
    for (CSVRecord row : CSVFormat.RFC4180.builder().setHeader().get().parse(csv)) {
      check.supply(row.get("ItemID"), row.get("SupplyType"), new BigDecimal(row.get("Quantity")));
    }
    check.end();
  }
}
