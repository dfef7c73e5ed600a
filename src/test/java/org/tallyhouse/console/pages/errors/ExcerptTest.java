package org.tallyhouse.console.pages.errors;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.platform.xml.XmlBody;

class ExcerptTest {
  private static String marked(String xml) {
    return MessageReader.read(XmlBody.of(xml), false).problems().stream()
        .map(problem -> Excerpt.of(problem, xml))
        .peek(excerpt -> assertThat(xml.substring(excerpt.start())).startsWith(excerpt.marked()))
        .map(excerpt ->
            excerpt.marked() + "@" + xml.substring(0, excerpt.start()).split("<Item ", -1).length)
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n"})
  void theSameMistakeIsFoundInEachItemThatHasIt(String between) {
    String items =
        String.join(
            between, StockXml.item("A", "x"), StockXml.item("B", 1), StockXml.item("C", "x"));

    assertThat(marked(StockXml.message("G", "N", "", items)))
        .isEqualTo("Quantity='x'@2 Quantity='x'@4");
  }

  @Test
  void brokenXmlHasItsLineMarked() {
    assertThat(marked(StockXml.message("G", "N", "", "\n<Item ItemID=A/>\n")))
        .isEqualTo("<Item ItemID=A/>@1");
  }
}
