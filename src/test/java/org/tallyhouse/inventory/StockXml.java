package org.tallyhouse.inventory;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the XML of stock files, messages and adjustments for tests. */
public final class StockXml {
  public static final String COMPLETE = "ApplyDifferences='Y' CompleteInventoryFlag='Y'";
  public static final String PARTIAL = "ApplyDifferences='Y'";

  private StockXml() {}

  /** An item of the organization ACME with one supply. */
  public static String item(String itemId, Object quantity) {
    return item(itemId, quantity, "");
  }

  public static String item(String itemId, Object quantity, String supplyAttributes) {
    return item("ACME", itemId, quantity, supplyAttributes);
  }

  public static String item(
      String organization, String itemId, Object quantity, String supplyAttributes) {
    return "<Item InventoryOrganizationCode='%s' ItemID='%s'><Supplies><Supply Quantity='%s' %s/></Supplies></Item>"
        .formatted(organization, itemId, quantity, supplyAttributes);
  }

  /** The items I0, I1 and so on, from one number to before another, all with one quantity. */
  public static String items(int from, int to, Object quantity) {
    return IntStream.range(from, to)
        .mapToObj(i -> item("I" + i, quantity))
        .collect(Collectors.joining("\n"));
  }

  public static String message(String group, String shipNode, String attributes, String items) {
    return "<Items YantraMessageGroupID='%s' ShipNode='%s' %s>%s</Items>"
        .formatted(group, shipNode, attributes, items);
  }

  public static String eof(String group, String attributes) {
    return "<EOF YantraMessageGroupID='%s' %s/>".formatted(group, attributes);
  }

  /** A file with an {@code <Items>} for each further argument. */
  public static String file(String shipNode, String attributes, String... messages) {
    String body =
        Stream.of(messages)
            .map(items -> "<Items>" + items + "</Items>\n")
            .collect(Collectors.joining());
    return "<Inventory ShipNode='%s' %s>\n%s</Inventory>\n".formatted(shipNode, attributes, body);
  }

  public static String adjustment(
      String shipNode, String itemId, Object quantity, String attributes) {
    return "<Item OrganizationCode='ACME' ShipNode='%s' ItemID='%s' Quantity='%s' %s/>"
        .formatted(shipNode, itemId, quantity, attributes);
  }
}
