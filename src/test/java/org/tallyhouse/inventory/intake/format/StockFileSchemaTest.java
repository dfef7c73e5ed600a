package org.tallyhouse.inventory.intake.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.inventory.intake.message.RootAttributes;
import org.tallyhouse.inventory.intake.message.StockMessage;
import org.tallyhouse.inventory.intake.table.Headings;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.xml.XmlBody;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/** The schema that partners get must agree with the reader. */
class StockFileSchemaTest {
  private static final Path SCHEMA = Path.of("docs/stock-file.xsd");
  private static final String ROOT = "ShipNode='N' InventoryOrganizationCode='O' ";

  private static void validate(String xml) throws IOException, SAXException {
    SchemaFactory.newDefaultInstance()
        .newSchema(SCHEMA.toFile())
        .newValidator()
        .validate(new StreamSource(new StringReader(xml)));
  }

  private static String item(String ofSupply) {
    return "<Item ItemID='A'><Supplies><Supply " + ofSupply + "/></Supplies></Item>";
  }

  private static String file(String ofRoot, String items) {
    return "<Inventory " + ROOT + ofRoot + "><Items>" + items + "</Items></Inventory>";
  }

  private static StockMessage read(String ofRoot, String items) {
    return MessageReader.read(
        XmlBody.of("<Items YantraMessageGroupID='G' " + ROOT + ofRoot + ">" + items + "</Items>"),
        false);
  }

  static List<Path> examples() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("examples/stock-files"))) {
      return Stream.concat(
              files.filter(file -> file.toString().endsWith(".xml")),
              Stream.of(Path.of("src/test/resources/cases/inventory/same/clean.xml")))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void acceptsTheExamples(Path file) {
    assertThatNoException().isThrownBy(() -> validate(Files.readString(file)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          DecimalMark=','                        | Quantity='1.200,5'
          DecimalMark='.'                        | Quantity='-1,200.5000'
          DateOrder='DMY'                        | Quantity='1' ETA='01/02/27'
          DateOrder='MDY' SnapshotTime='1/2/2027 9:30' | Quantity='1' ETA=''
          SnapshotTime='2027-01-04T10:00:00+01:00' | Quantity='0' ShipByDate='2027-02-01T00:00:00'
          PublishedTime='2027-01-04' AdjustmentType='ABSOLUTE' | Quantity='1' TagNumber='L1'
          CompleteItems='true' Availability='TRACK' | Quantity='1' OrganizationCode='P'
          """)
  void whatItAcceptsIsRead(String ofRoot, String ofSupply) throws Exception {
    validate(file(ofRoot, item(ofSupply)));

    assertThat(read(ofRoot, item(ofSupply)).problems()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ApplyDifferences='perhaps'  | Quantity='1'                  | perhaps
          DecimalMark=';'             | Quantity='1'                  | ';'
          DateOrder='DYM'             | Quantity='1'                  | DYM
          AdjustmentType='ADJUSTMENT' | Quantity='1'                  | AdjustmentType
          SnapshotTime='2027-01-04'   | Quantity='1'                  | 2027-01-04
          LotNumber='L1'              | Quantity='1'                  | LotNumber
          ""                          | Quantity='1O'                 | 1O
          ""                          | Quantity='1.00001'            | 1.00001
          ""                          | Quantity='1234567890123'      | 1234567890123
          ""                          | ETA='2027-02-01'              | Quantity
          ""                          | Quantity='1' ETA='2027-02-30' | 2027-02-30
          """)
  void rejectsWhatTheReaderRejects(String ofRoot, String ofSupply, String named) {
    assertThatThrownBy(() -> validate(file(ofRoot, item(ofSupply))))
        .isInstanceOf(SAXParseException.class)
        .hasMessageContaining(named);
    assertThat(read(ofRoot, item(ofSupply)).problems()).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          <Item><Supply Quantity='1'/></Item>                      | ItemID
          <Supply Quantity='1'/>                                   | Supply
          <Item ItemID='A'>7</Item>                                | character
          <Item ItemID='A'><Supply Quantity='1' Lot='L1'/></Item>  | Lot
          """)
  void rejectsAWrongStructureOrAMisspelledName(String items, String named) {
    assertThatThrownBy(() -> validate(file("", items)))
        .isInstanceOf(SAXParseException.class)
        .hasMessageContaining(named);
  }

  @Test
  void namesExactlyTheAttributesThatTheReaderKnows() throws IOException {
    List<String> known = new ArrayList<>(Headings.ATTRIBUTES);
    known.addAll(List.of(RootAttributes.DECIMAL_MARK, RootAttributes.DATE_ORDER));
    known.addAll(List.of("OrganizationCode", Attributes.AVAILABILITY));

    assertThat(
            Pattern.compile("<xs:attribute name=\"(\\w+)\"")
                .matcher(Files.readString(SCHEMA))
                .results()
                .map(match -> match.group(1)))
        .containsExactlyInAnyOrderElementsOf(known);
  }
}
