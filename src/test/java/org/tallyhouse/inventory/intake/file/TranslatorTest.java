package org.tallyhouse.inventory.intake.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.intake.format.MessageReader;
import org.tallyhouse.inventory.intake.format.StockMessage;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;

/** A file's message must read the same from its tape as it would if it had been sent as XML. */
class TranslatorTest {
  private static final String ROOT =
      " xmlns:w='urn:w' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' ShipNode='N'";
  private static final List<String> VALUES =
      List.of("A", " 007 ", "Ü😀", "a&amp;&lt;&quot;&apos;b", "", "=>#", "x&#10;y", "&#xA0;z");
  private static final List<String> EXTRAS =
      List.of(
          "",
          "",
          "",
          "",
          " ",
          "<!-- note -->",
          "<Note By='x'>é<![CDATA[<&]]></Note>",
          "&#xA0;",
          "stray",
          "<Item/>");

  private static List<byte[]> translate(String file) throws BadXml {
    List<byte[]> tapes = new ArrayList<>();
    new Translator(
            Translator.atRoot(new ByteArrayInputStream(file.getBytes(UTF_8)), null),
            "G",
            (sequence, tape) -> tapes.add(tape))
        .translate();
    return tapes;
  }

  private static List<Object> meaning(StockMessage message) {
    return List.of(
        Arrays.toString(message.items().bytes()),
        message.header(),
        message.unknown(),
        message.problems().stream()
            .map(problem -> problem.cause().replaceAll("line \\d+", ""))
            .toList());
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String item(Random random) {
    String prefix = pick(random, List.of("", "w:"));
    return ("<%sItem xsi:type='T' %1$sItemID='I%s' organizationcode='O' Extra%d='1'>%s"
            + "<Supply xmlns='urn:s' Quantity='%d'><Tag LotNumber='%s'/></Supply></%1$sItem>")
        .formatted(
            prefix,
            pick(random, VALUES),
            random.nextInt(3),
            pick(random, EXTRAS),
            random.nextInt(100),
            pick(random, VALUES));
  }

  private static boolean readsAlike(String items) throws BadXml {
    StockMessage sent =
        MessageReader.read(
            XmlBody.of("<Items YantraMessageGroupID='G'" + ROOT + ">" + items + "</Items>"), false);
    StockMessage played =
        MessageReader.readTape(
            translate("<Inventory" + ROOT + "><Items>" + items + "</Items></Inventory>").get(0));

    assertThat(meaning(played)).as(items).isEqualTo(meaning(sent));
    assertThat(meaning(MessageReader.read(played.body(), false)))
        .as(items)
        .isEqualTo(meaning(sent));
    return sent.problems().isEmpty();
  }

  @Test
  void tapeAndItsXmlMeanWhatTheFileSays() throws BadXml {
    Random random = new Random(1);
    int clean = 0;
    for (int round = 0; round < 500; round++) {
      clean += readsAlike(item(random) + item(random)) ? 1 : 0;
    }
    assertThat(clean).isBetween(100, 400);
  }

  @Test
  void moreNamesThanATapeNumbersAreSpelledOut() throws BadXml {
    assertThat(
            readsAlike(
                IntStream.range(0, 900)
                    .mapToObj(
                        i ->
                            "<Item a%d='' b%1$d='' ItemID='I%1$d' OrganizationCode='O'><Supply Quantity='1'/></Item>"
                                .formatted(i))
                    .collect(
                        Collectors.joining(
                            "", "", "<Item ItemID='Z' OrganizationCode='O' ProductClass='P'/>"))))
        .isTrue();
  }

  @Test
  void problemIsToldByItsLineInTheParkedXml() throws BadXml {
    String good = "<Item ItemID='A' OrganizationCode='O'><Supply Quantity='1'/></Item>";
    StockMessage message =
        MessageReader.readTape(
            translate(
                    "<Inventory ShipNode='N'>" + good + good.replace("'1'", "'x'") + "</Inventory>")
                .get(0));

    assertThat(message.problems())
        .singleElement()
        .extracting(problem -> problem.line())
        .isEqualTo(3);
    assertThat(message.body().text().lines().toList().get(2)).contains("Quantity=\"x\"");
  }

  @Test
  void whatCouldNotBeParkedFailsTheFile() {
    String quotes = "<Tag A='" + "\"".repeat(60_000) + "'/>";

    assertThatThrownBy(
            () -> translate("<Inventory><Item>" + quotes.repeat(50) + "</Item></Inventory>"))
        .hasMessageContaining("larger than 16 MB");
    assertThatThrownBy(
            () -> translate("<?xml version='1.1'?><Inventory><Item ItemID='&#1;'/></Inventory>"))
        .hasMessageContaining("what XML 1.0 cannot");
  }
}
