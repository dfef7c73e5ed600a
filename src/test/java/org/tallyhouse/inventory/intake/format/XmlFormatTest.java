package org.tallyhouse.inventory.intake.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.inventory.intake.message.Parcel;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlReader;

/** A file's messages must mean what the same items would mean if a sender had sent them as XML. */
class XmlFormatTest {
  private static final String NAMESPACES =
      " xmlns:w='urn:w' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' ShipNode='N'";
  private static final String GOOD =
      "<Item ItemID='A' OrganizationCode='O'><Supply Quantity='1'/></Item>";
  private static final List<String> HEADERS =
      List.of(
          "",
          " ApplyDifferences='yes' CompleteInventoryFlag='0' SupplyTypes='b, a' Whatever='1'",
          " SnapshotTime='4 Jan 2027 2:30:05.25 PM' ReasonText=' a&#10;b ' ProductClass='good'",
          " PublishedTime='20270104-05:00' ETA='01.02.2027' ValidateItems='Y' CompleteItems='N'",
          " SnapshotTime='2027-01-04T10:00Z' InventoryOrganizationCodes='O' ReasonCode='c'",
          " ApplyDifferences='perhaps'");
  private static final List<String> VALUES =
      List.of(
          "A",
          " 007 ",
          "Ü😀",
          "a&amp;&lt;&quot;&apos;b",
          "",
          "=>#",
          "&#xA0;z",
          "B",
          "C",
          "x&#10;y");
  private static final List<String> SUPPLIES =
      List.of(
          "",
          "<Supply Quantity='1,5' ETA='1900-01-01' Availability='infinite'/>",
          "<Supplies Segment='S'><Supply Quantity='7-' TagNumber='T'/><Supply ItemID='J' Quantity='0'/></Supplies>",
          "<Supply Quantity='1 200' SupplyType='intransit' ETA='13/02/2027'/>");
  private static final List<String> EXTRAS =
      List.of(
          "",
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

  @TempDir private Path folder;

  /** The messages of a file as its MDB gets them. */
  private List<StockMessage> read(String file) throws BadFile, IOException {
    List<StockMessage> messages = new ArrayList<>();
    Path path = Files.writeString(folder.resolve("stock.xml"), file);
    new XmlFormat()
        .readItems(
            new FileContent(path, "stock.xml", null),
            new Translator(
                "G", message -> messages.addAll(Parcel.unpack(Parcel.pack(message))), () -> {}));
    return messages;
  }

  private static List<Object> stock(StockMessage message) {
    return List.of(message.sequence(), message.header(), Arrays.toString(message.items().bytes()));
  }

  private static List<Object> meaning(StockMessage message) {
    return List.of(
        stock(message),
        message.items().items(),
        message.items().supplies(),
        message.unknown(),
        message.problems().stream()
            .map(problem -> problem.cause().replaceAll("line \\d+", ""))
            .toList());
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String item(Random random) {
    return ("<%sItem xsi:type='T' %1$sItemID='I%s' organizationcode='O' Extra%d='1'>%s"
            + "<Supply xmlns='urn:s' Quantity='%d'><Tag LotNumber='%s'/></Supply>%s</%1$sItem>\n")
        .formatted(
            pick(random, List.of("", "w:")),
            pick(random, VALUES),
            random.nextInt(3),
            pick(random, EXTRAS),
            random.nextInt(100),
            pick(random, VALUES),
            pick(random, SUPPLIES));
  }

  @Test
  void typedAndParkedMessagesMeanWhatTheFileSays() throws BadFile, IOException {
    Random random = new Random(1);
    StringBuilder file = new StringBuilder("<Inventory" + NAMESPACES + ">");
    List<StockMessage> sent = new ArrayList<>();
    for (int sequence = 1; sequence <= 1000; sequence++) {
      String rest = pick(random, HEADERS) + ">" + item(random) + item(random) + "</Items>";
      file.append("<Items").append(rest);
      String root =
          "<Items YantraMessageGroupID='G' MessageSequence='" + sequence + "'" + NAMESPACES;
      sent.add(MessageReader.read(XmlBody.of(root + rest), false));
    }

    List<StockMessage> messages = read(file + "</Inventory>");

    assertThat(messages)
        .map(XmlFormatTest::meaning)
        .isEqualTo(sent.stream().map(XmlFormatTest::meaning).toList());
    for (StockMessage message : messages) {
      StockMessage reprocessed = MessageReader.read(message.body(), false);
      assertThat(stock(reprocessed)).isEqualTo(stock(message));
      assertThat(reprocessed.problems()).isEqualTo(message.problems());
      assertThat(message.source() == null)
          .as("travels without XML")
          .isEqualTo(message.problems().isEmpty());
    }
    assertThat(messages)
        .filteredOn(message -> message.problems().isEmpty())
        .hasSizeBetween(200, 800);
  }

  @Test
  void parkedXmlHasTheValuesAsWrittenAndTheProblemNamesTheirLine() throws BadFile, IOException {
    String bad =
        "<Item ItemID='B' OrganizationCode='O' Colour='red'><Supply Quantity=' 1,200'/></Item>";
    StockMessage message =
        read("<Inventory ShipNode='N'><Items>%s</Items>%1$s%s</Inventory>".formatted(GOOD, bad))
            .get(1);

    assertThat(message.problems()).singleElement().extracting(Problem::line).isEqualTo(3);
    assertThat(message.body().text().replace('"', '\'').lines())
        .containsExactly(
            "<Items YantraMessageGroupID='G' MessageSequence='2' ShipNode='N'>",
            GOOD,
            bad + "</Items>");
  }

  /** A file that an earlier release has half staged is read on by its messages' numbers. */
  @Test
  void largeItemsIsCutWhereTheReleasedServerCutsIt() throws BadFile, IOException {
    String lots =
        "<Supply Quantity='1'><w:Tag xmlns:v='urn:v' v:LotNumber='L'/></Supply><Note>text</Note>";
    String items =
        IntStream.range(0, 1500)
            .mapToObj(i ->
                "<Item ItemID='I%d' OrganizationCode='O'>%s</Item>"
                    .formatted(i, lots.repeat(i % 200)))
            .collect(Collectors.joining("\n"));

    assertThat(
            read(
                "<Inventory"
                    + NAMESPACES
                    + "><Items>"
                    + items
                    + "</Items>"
                    + GOOD.repeat(1001)
                    + "</Inventory>"))
        .map(message -> message.items().items())
        .containsExactly(341, 259, 341, 259, 300, 1000, 1);
  }

  @Test
  void brokenXmlInsideABadItemStillFailsTheFile() {
    for (String broken : List.of("<a></b>", "&nothing;", "<!DOCTYPE x>", "<a b='1' b='2'/>")) {
      for (String before : List.of("", "stray")) {
        assertThatThrownBy(() ->
                read("<Inventory ShipNode='N'><Item>" + before + broken + "</Item></Inventory>"))
            .isInstanceOf(BadFile.class)
            .hasMessageContaining("not well-formed");
      }
    }
  }

  @Test
  void attributeThatItemsGivesTwoValuesFailsTheFile() throws BadFile, IOException {
    String file =
        "<Inventory"
            + NAMESPACES
            + " Segment='outer'><Items Segment='a' %s>"
            + GOOD
            + "</Items></Inventory>";
    for (String second : List.of("segment='b'", "w:Segment='b'")) {
      assertThatThrownBy(() -> read(file.formatted(second)))
          .hasMessageContaining("is given a second time");
    }
    assertThat(read(file.formatted("segment=' a '")).get(0).body().text())
        .contains("Segment=\"a\"");
  }

  @Test
  void whatCouldNotBeParkedFailsTheFile() {
    String quotes = "<Tag A='" + "\"".repeat(60_000) + "'/>";
    assertThatThrownBy(() -> read("<Inventory><Item>" + quotes.repeat(50) + "</Item></Inventory>"))
        .hasMessageContaining("larger than 16 MB");
    assertThatThrownBy(
            () -> read("<?xml version='1.1'?><Inventory><Item ItemID='&#1;'/></Inventory>"))
        .hasMessageContaining("what XML 1.0 cannot");
  }

  @Test
  void readThatFailsHalfwayIsNoBadFile() {
    String start = "<Inventory ShipNode='N'><Items>" + GOOD + "</Items><Items>" + GOOD.repeat(900);
    InputStream failing =
        new SequenceInputStream(
            new ByteArrayInputStream(start.getBytes(UTF_8)), new BrokenInputStream());
    List<Long> sent = new ArrayList<>();

    assertThatThrownBy(
            () -> {
              XmlReader xml = new XmlReader(failing, null, "file");
              xml.nextChild();
              new XmlFileReader(
                      xml,
                      null,
                      new Translator("G", message -> sent.add(message.sequence()), () -> {}))
                  .read(FileOptions.NONE);
            })
        .isInstanceOf(UncheckedIOException.class);
    assertThat(sent).containsExactly(1L);
  }

  @Test
  void parcelOfAnotherReleaseIsDropped() {
    assertThat(Parcel.unpack(new byte[] {0, 0, 0, 2, '<', '>'})).isEmpty();
  }

  private static String withBadMessages(String rootAttributes) {
    String bad = "<Items><Item ItemID='A'><Supply Quantity='many'/></Item></Items>";
    return "<Inventory ShipNode='N' InventoryOrganizationCode='O' %s>%s</Inventory>"
        .formatted(rootAttributes, bad.repeat(300));
  }

  private static String longAttributes(String prefix) {
    return IntStream.range(0, 16)
        .mapToObj(i -> " %s%d='%s'".formatted(prefix, i, "x".repeat(60_000)))
        .collect(Collectors.joining());
  }

  @Test
  void aLargeRootIsParkedWithAllThatHasAMeaningAndNothingElse() throws BadFile, IOException {
    String meaningful = "SupplyType='PO' CompleteItems='Y' xmlns:a='urn:a' Segment='S%s'";
    List<StockMessage> plain = read(withBadMessages(meaningful.formatted("")));
    List<StockMessage> padded =
        read(withBadMessages(meaningful.formatted(" ".repeat(60_000)) + longAttributes("Note")));

    assertThat(padded)
        .hasSize(300)
        .extracting(message -> message.body().text())
        .isEqualTo(plain.stream().map(message -> message.body().text()).toList());
  }

  @Test
  void aRootThatStaysLargeFailsItsFileBeforeTheCopiesAddUp() {
    assertThatThrownBy(() -> read(withBadMessages(longAttributes("xmlns:n"))))
        .isInstanceOf(BadFile.class)
        .hasMessageContaining("cannot all be parked");
  }
}
