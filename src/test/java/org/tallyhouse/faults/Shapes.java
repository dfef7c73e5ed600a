package org.tallyhouse.faults;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.staging.soap.SoapClient;

/** Writes extreme but valid input: skewed sizes, many lots, and long values outside ASCII. */
final class Shapes {
  /** Three bytes each in UTF-8, and two in a Java string. */
  private static final String WIDE = "倉庫在数量品目番号";

  private static final List<String> LONG_FIELDS =
      List.of(
          "Segment",
          "SegmentType",
          "BatchNo",
          "RevisionNo",
          "LotAttribute1",
          "LotAttribute2",
          "LotAttribute3",
          "LotKeyReference",
          "SupplyReferenceType",
          "SupplyLineReference");

  private final Random random;

  Shapes(long seed) {
    this.random = new Random(seed);
  }

  String wide(int length) {
    return random
        .ints(length, 0, WIDE.length())
        .mapToObj(at -> WIDE.substring(at, at + 1))
        .collect(Collectors.joining());
  }

  /** An item whose lots each have a key of about 4 KB, although each takes 40 bytes of XML. */
  String longItem(int number, int firstLot, int lots) {
    return item(number + WIDE.repeat(21), wide(100), longAttributes(), firstLot, lots);
  }

  /** A file that only asks for a report, of 100 items with 10,000 lots each. */
  static String fileOfManyLots(String shipNode) {
    return fileOfManyLots(shipNode, "ApplyDifferences='N'", 100);
  }

  static String fileOfManyLots(String shipNode, String attributes, int items) {
    String[] messages =
        IntStream.range(0, items)
            .mapToObj(i -> item("I" + i, "O", "", 0, 10_000))
            .toArray(String[]::new);
    return StockXml.file(shipNode, attributes, messages);
  }

  private String longAttributes() {
    return LONG_FIELDS.stream()
        .map(name -> " %s='%s'".formatted(name, wide(100)))
        .collect(Collectors.joining());
  }

  /** 10,000 receipts in 300 KB, each of which inherits 3 KB of attributes. */
  String adjustments(String shipNode) {
    String root =
        "<Items ShipNode='%s' OrganizationCode='O' Quantity='1'%s>"
            .formatted(shipNode, longAttributes());
    return IntStream.range(0, 10_000)
        .mapToObj(i -> "<Item ItemID='" + i + "'/>")
        .collect(Collectors.joining("", root, "</Items>"));
  }

  private static String item(
      String itemId, String organization, String attributes, int firstLot, int lots) {
    return IntStream.range(firstLot, firstLot + lots)
        .mapToObj(lot -> "<Supply Quantity='1' LotNumber='" + lot + "'/>")
        .collect(
            Collectors.joining(
                "",
                "<Item ItemID='%s' InventoryOrganizationCode='%s'%s>"
                    .formatted(itemId, organization, attributes),
                "</Item>"));
  }

  /** A file of so many messages of 14 MB when they are staged, among 36,000 empty ones. */
  String skewedFile(String shipNode, String attributes, int largeMessages) {
    List<String> messages = new ArrayList<>(Collections.nCopies(36_000, ""));
    messages.addAll(
        random.nextInt(1000),
        IntStream.range(0, largeMessages).mapToObj(i -> longItem(i, 0, 3500)).toList());
    return StockXml.file(shipNode, attributes, messages.toArray(String[]::new));
  }

  /**
   * 10,000 articles. One wide character makes Java keep each Description in two bytes a character.
   */
  String articles(String prefix, int wideCharacters, int plainCharacters) {
    String description = wide(wideCharacters) + "x".repeat(plainCharacters);
    return IntStream.range(0, 10_000)
        .mapToObj(i ->
            SoapClient.element(
                "Article", "ArticleNo", prefix + i, "Name", "n", "Description", description))
        .collect(Collectors.joining());
  }

  /** An order of nearly 16 MB, in 260 long lines or in 700,000 tiny elements. */
  String order(String orderNo, boolean ofTinyElements) {
    String line =
        ofTinyElements
            ? "<OrderLine>" + "<Note Text='abcdefgh'/>".repeat(2600) + "</OrderLine>"
            : "<OrderLine ShipNode='" + wide(1) + "x".repeat(60_000) + "'/>";
    return "<Order EnterpriseCode='BIG' OrderNo='%s'><OrderLines>%s</OrderLines></Order>"
        .formatted(orderNo, line.repeat(260));
  }
}
