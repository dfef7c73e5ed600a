package org.tallyhouse.inventory.intake.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.TestTables;
import org.tallyhouse.inventory.load.view.LoadView;

/** The files under cases/tables give their stated results. */
@Tag("database")
class TableCasesTest {
  private static final Path CASES = Path.of("src/test/resources/cases/tables");

  private final TestTables tables = new TestTables(InventoryRig.shared());

  static List<Path> same() throws IOException {
    try (Stream<Path> files = Files.list(CASES.resolve("same"))) {
      return files.sorted().toList();
    }
  }

  private static List<String> expected() throws IOException {
    return CSVFormat.RFC4180
        .builder()
        .setHeader()
        .get()
        .parse(new StringReader(Files.readString(CASES.resolve("expected.csv"))))
        .stream()
        .map(row ->
            "%s:%s%s=%s"
                .formatted(
                    row.get("ItemID"), row.get("LotNumber"), row.get("ETA"), row.get("Quantity")))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("same")
  void fileGivesTheExpectedSuppliesPlainOrPacked(Path file) throws IOException {
    String name = file.getFileName().toString();
    assertThat(tables.stockAfter(tables.upload(name, Files.readAllBytes(file))))
        .isEqualTo(expected());

    LoadView again =
        tables.upload(
            name.toUpperCase(Locale.ROOT) + ".gz", TestTables.gzip(Files.readAllBytes(file)));
    assertThat(tables.stockAfter(again)).isEqualTo(expected());
    assertThat(again.supplies()).isGreaterThanOrEqualTo(3);
    assertThat(again.differences()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          no-quantity.csv       | has no Quantity column. Its headings, at line 1, are: SKU, On hand (current), On hand (new)
          not-utf-8.csv         | not valid UTF-8 at line 2: that encoding has no character for the byte C9. Save it as UTF-8, or name its encoding
          ruined-identifier.csv | Line 2, column A (ItemID): Item 4.00638E+12: ItemID "4.00638E+12" is an identifier that a spreadsheet has turned into a number
          two-quantities.csv    | two columns that could be Quantity: column B (Qty) and column C (Quantity)
          unquoted-comma.csv    | Line 2, column C: The row has 3 cells, but the table has 2 columns
          """)
  void badFileChangesNoStockAndSaysWhy(String name, String cause) throws IOException {
    assertThat(tables.refusal(refused(name))).contains(cause);
    assertThat(tables.node.stock()).isEmpty();
  }

  @Test
  void feedSettlesTheColumnsAndTheEncoding() throws IOException {
    tables.useFeed("{'encoding': 'cp1252'}");
    assertThat(tables.stockAfter(refused("not-utf-8.csv"))).containsExactly("CAFÉ-250:=12.5");

    tables.useFeed("{'columns': {'on hand (current)': 'Quantity'}}");
    assertThat(tables.stockAfter(refused("no-quantity.csv"))).contains("=5");

    tables.useFeed("{'columns': {'Quantity': 'Quantity'}}");
    assertThat(tables.stockAfter(refused("two-quantities.csv"))).contains("=7");
  }

  private LoadView refused(String name) throws IOException {
    return tables.upload(name, Files.readAllBytes(CASES.resolve("refused").resolve(name)));
  }
}
