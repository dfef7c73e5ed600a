package org.tallyhouse.inventory.intake.message;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.StockXml.item;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.xml.XmlBody;

class MessageReaderTest {
  private static StockMessage read(String items) {
    return MessageReader.read(XmlBody.of(StockXml.message("G", "N", "", items)), false);
  }

  private static Supply onlySupply(String items) {
    StockMessage message = read(items);
    assertThat(message.problems()).isEmpty();
    return ItemBlock.read(message.items().bytes()).get(0).supplies().get(0);
  }

  @Test
  void codesAreUpperCaseAndIdentifiersStayAsTheyAre() {
    Supply supply =
        onlySupply(
            item(
                "\u00a000ab ",
                " 1,5",
                "ProductClass='good' lotnumber='0x' AvailabilityType='infinite' ETA='1900-1-1'"));

    assertThat(supply.key())
        .hasToString(
            "ItemID=\"00ab\" InventoryOrganizationCode=\"ACME\" SupplyType=\"ONHAND\" UnitOfMeasure=\"EACH\" ProductClass=\"GOOD\" LotNumber=\"0x\"");
    assertThat(supply)
        .extracting(Supply::quantity, Supply::availability)
        .containsExactly(15_000L, "INFINITE");
  }

  @Test
  void everyFieldTellsSuppliesApartAndComesBack() {
    Set<SupplyKey> keys = new HashSet<>();
    for (SupplyField field : SupplyField.ALL) {
      String value =
          field.kind() == SupplyField.Kind.DATE
              ? "2027-03-04"
              : "Ä€😀".repeat(field.maxLength() / 4);
      SupplyKey key = onlySupply(item("A", 1, field.xmlName() + "='" + value + "'")).key();

      assertThat(key.get(field)).isEqualTo(value);
      assertThat(SupplyKey.of(key.itemId(), key.attributes())).isEqualTo(key);
      keys.add(key);
    }
    assertThat(keys).hasSameSizeAs(SupplyField.ALL);
  }

  @Test
  void storedHashNeverChanges() {
    assertThat(SupplyKey.of("00417", "ACME\u001fONHAND\u001fEACH").id().high())
        .isEqualTo(-5562916349291572151L);
  }

  static Stream<List<String>> badItems() {
    return Stream.of(
        List.of(item("A".repeat(201), 1), "is longer than 200 characters"),
        List.of(item("A&#9;B", 1), "holds a control character"),
        List.of(item("A", "0.00001"), "has more than 4 decimal places"),
        List.of(item("A", "1000000000000"), "has more than 12 digits"),
        List.of(item("A", 1, "quantity='2'"), "is given a second time"),
        List.of(item("", 1), "An item has no ItemID"),
        List.of(
            "<Item ItemID='A' OrganizationCode='O'><Supply Quantity='1'><Tag>L1</Tag></Supply></Item>",
            "unexpected text"),
        List.of(item(" ", "A", 1, ""), "Item A has no InventoryOrganizationCode"),
        List.of("<Aisle>" + item("A", 1) + "</Aisle>", "<Item> is in an unexpected place"),
        List.of(item("A", 1).replace("Supplies>", "Bins>"), "<Supply> is in an unexpected place"),
        List.of(
            "<Item InventoryOrganizationCode='O' ItemID='A' Quantity='1'/>",
            "has a Quantity but no <Supply>"),
        List.of(item("A", 1).replace("<Supply ", "Supply "), "unexpected text at line 1"),
        List.of("<a>".repeat(101), "is over a limit"),
        List.of("<a b='" + "x".repeat(200_000) + "'/>", "is over a limit"),
        List.of(
            IntStream.range(0, 11_000).mapToObj(i -> "<a" + i + "/>").collect(Collectors.joining()),
            "different names"),
        List.of(" ".repeat(XmlBody.MAX_BYTES), "larger than 16 MB"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("badItems")
  void namesWhatIsWrong(List<String> itemsAndCause) {
    assertThat(read(itemsAndCause.get(0)).problems().get(0).cause()).contains(itemsAndCause.get(1));
  }

  @Test
  void textIsReadAsTextWhateverEncodingItDeclares() {
    String xml =
        "<?xml version='1.0' encoding='UTF-16'?>" + StockXml.message("G", "N", "", item("é", 1));

    assertThat(MessageReader.read(XmlBody.of(xml), false).itemIds()).containsExactly("é");
    assertThat(MessageReader.read(XmlBody.of("\uFEFF" + xml), false).itemIds())
        .containsExactly("é");
  }

  @Test
  void damagedMessageIsNeverFatalAndNeverReadAsAnother() {
    byte[] good = StockXml.message("G", "N", "", StockXml.items(0, 3, 7)).getBytes(UTF_8);
    Random random = new Random(3);
    for (int i = 0; i < 3000; i++) {
      byte[] cut = Arrays.copyOf(good, random.nextInt(good.length));
      assertThat(MessageReader.read(new XmlBody(cut, null), false).problems()).isNotEmpty();

      byte[] flipped = good.clone();
      flipped[random.nextInt(good.length)] = (byte) random.nextInt(256);
      StockMessage message = MessageReader.read(new XmlBody(flipped, null), false);
      assertThat(
              message.items().supplies() == 3
                  || !message.problems().isEmpty()
                  || !message.unknown().isEmpty())
          .isTrue();
    }
  }
}
