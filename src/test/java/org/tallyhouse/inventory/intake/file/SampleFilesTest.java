package org.tallyhouse.inventory.intake.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.xml.XmlBody;

/** The files under cases/inventory give their stated results, however they arrive. */
@Tag("database")
class SampleFilesTest {
  private static final Path CASES = Path.of("src/test/resources/cases/inventory");
  private static final Map<String, String> REFUSALS =
      Map.of(
          "curly-quotes", "not well-formed XML at line 6, column",
          "cut-short", "The file ends before </Inventory>",
          "doctype", "A DOCTYPE is not allowed",
          "no-quantity", "Item 00417 has a supply with no Quantity",
          "ambiguous-date", "ETA \"01/02/2027\" could be two dates; write it year first",
          "ambiguous-number", "Quantity \"1,200\" could be 1200 or 1.2",
          "unknown-flag", "CompleteInventoryFlag \"maybe\" must be Y or N");

  private final InventoryRig rig = InventoryRig.shared();

  static List<Path> same() throws IOException {
    return files("same");
  }

  static List<Path> refused() throws IOException {
    return files("refused");
  }

  private static List<Path> files(String folder) throws IOException {
    try (Stream<Path> files = Files.list(CASES.resolve(folder))) {
      return files.sorted().toList();
    }
  }

  private static String node(Path file) {
    return file.getFileName().toString().replace(".xml", "");
  }

  @ParameterizedTest
  @MethodSource("same")
  void fileGivesTheExpectedSupplies(Path file) throws IOException {
    LoadView load = drop(file);

    assertThat(load.state()).isEqualTo(LoadState.APPLIED);
    assertExpectedSupplies(node(file));
    assertThat(load.summed()).isEqualTo(node(file).equals("two-bins") ? 1 : 0);
    assertThat(load.unknown())
        .isEqualTo(node(file).equals("extras") ? List.of("Item/@Aisle", "<Extn>") : List.of());
  }

  @ParameterizedTest
  @MethodSource("same")
  void soDoItsItemsAsMessages(Path file) throws IOException {
    String text = new XmlBody(Files.readAllBytes(file), null).text();
    String node = InventoryRig.unique("N");
    String root =
        "<$1Items xmlns:w='urn:w' YantraMessageGroupID='%s' ShipNode='%s' %s"
            .formatted(node, node, StockXml.COMPLETE);
    Pattern.compile("(?s)<(w:)?Items(/>|>.*?</(w:)?Items>)")
        .matcher(text)
        .results()
        .forEach(items -> rig.send(items.group().replaceFirst("<(w:)?Items", root)));
    rig.send(StockXml.eof(node, ""));

    assertThat(rig.settled(node).state()).isEqualTo(LoadState.APPLIED);
    assertExpectedSupplies(node);
  }

  @ParameterizedTest
  @MethodSource("refused")
  void badFileChangesNoStockAndSaysWhy(Path file) throws IOException {
    LoadView load = rig.upload(file.getFileName().toString(), Files.readAllBytes(file));

    assertThat(load.state()).isIn(LoadState.FAILED, LoadState.WAITING);
    assertThat(load.reason() + rig.errorsOf(load.groupId())).contains(REFUSALS.get(node(file)));
    assertThat(rig.stock(node(file))).isEmpty();
  }

  private LoadView drop(Path file) throws IOException {
    String name = file.getFileName().toString();
    Files.copy(file, rig.folders.in().resolve(name));
    Loads.Filter filter = new Loads.Filter(null, null, null, name, null);
    List<LoadView> loads =
        InventoryRig.soon()
            .until(
                () -> rig.loads.list(Caller.SYSTEM, filter, Paging.of(1, null)).items(),
                found -> !found.isEmpty());
    return rig.settled(loads.getFirst().groupId());
  }

  private void assertExpectedSupplies(String node) throws IOException {
    ByteArrayOutputStream csv = new ByteArrayOutputStream();
    Supplies.COLUMNS
        .csv()
        .write(
            paging -> rig.supplies.list(Caller.SYSTEM, Supplies.Filter.of(node, null), paging),
            csv);
    List<Map<String, String>> expected = rows(Files.readString(CASES.resolve("expected.csv")));
    List<Map<String, String>> actual = rows(csv.toString(UTF_8));
    actual.forEach(row -> row.keySet().retainAll(expected.getFirst().keySet()));

    assertThat(actual).containsExactlyInAnyOrderElementsOf(expected);
  }

  private static List<Map<String, String>> rows(String csv) throws IOException {
    return CSVFormat.RFC4180.builder().setHeader().get().parse(new StringReader(csv)).stream()
        .map(CSVRecord::toMap)
        .toList();
  }
}
