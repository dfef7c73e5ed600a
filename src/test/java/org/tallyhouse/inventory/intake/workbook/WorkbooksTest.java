package org.tallyhouse.inventory.intake.workbook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.TestTables;
import org.tallyhouse.inventory.intake.table.Cells;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.platform.memory.MemoryBudget;

@Tag("database")
class WorkbooksTest {
  private final TestTables tables = new TestTables(InventoryRig.shared());

  private static byte[] workbook(Consumer<Workbook> content) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (Workbook workbook = new Workbook(file, "Test", "1.0")) {
      content.accept(workbook);
    }
    return file.toByteArray();
  }

  /** A sheet with the columns SKU, Qty and Lot, whose first row has the item A with 5. */
  private static Worksheet count(Workbook workbook, String name) {
    Worksheet sheet = workbook.newWorksheet(name);
    sheet.value(0, 0, "SKU");
    sheet.value(0, 1, "Qty");
    sheet.value(0, 2, "Lot");
    sheet.value(1, 0, "A");
    sheet.value(1, 1, 5);
    return sheet;
  }

  private LoadView upload(Consumer<Worksheet> change) throws IOException {
    return tables.upload(
        "count.xlsx", workbook(workbook -> change.accept(count(workbook, "Count"))));
  }

  private LoadView uploadCell(int column, String number, String format) throws IOException {
    return upload(sheet -> {
      sheet.value(1, column, new BigDecimal(number));
      sheet.style(1, column).format(format).set();
    });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | 7                   | 000            | 007:=5
          0 | 4006381333931       | General        | 4006381333931:=5
          0 | 4006380000000       | 0000000000000  | 4006380000000:=5
          0 | 1234567             | 000-000        | 1234-567:=5
          0 | 42                  | "B-"0000;[Red]0 | B-0042:=5
          0 | 1.1                 | 0.00           | 1.10:=5
          0 | 12.5                | 0              | 12.5:=5
          0 | 0.30000000000000004 | General        | 0.3:=5
          1 | 1.125               | 0              | =1.125
          1 | 0.5                 | 0%             | =0.5
          2 | 46431               | dd.mm.yyyy     | 13.02.2027=5
          """)
  void identifiersAreReadAsShownAndQuantitiesByValue(
      int column, String number, String format, String supply) throws IOException {
    assertThat(tables.stockAfter(uploadCell(column, number, format))).containsExactly(supply);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | 4006380000000      | General  | has turned into a number
          0 | 123456789012345000 | 0        | has turned into a number
          0 | 200000             | 0.00E+00 | has turned into a number
          0 | 46082              | d-mmm    | has turned into a date
          1 | 46154              | dd.mm    | is not a number
          """)
  void whatASpreadsheetHasRuinedIsAnError(int column, String number, String format, String cause)
      throws IOException {
    assertThat(tables.refusal(uploadCell(column, number, format)))
        .contains("Line 2, column", cause);
  }

  @Test
  void decimalMarkConcernsOnlyQuantitiesThatAreText() throws IOException {
    Consumer<Worksheet> both =
        sheet -> {
          sheet.value(1, 1, 1.125);
          sheet.value(2, 0, "B");
          sheet.value(2, 1, "1.125");
        };
    assertThat(tables.refusal(upload(both)))
        .contains("Line 3", "could be 1125")
        .doesNotContain("Line 2");

    tables.useFeed("{'decimalMark': ','}");
    assertThat(tables.stockAfter(upload(both))).containsExactly("=1.125", "B:=1125");
  }

  @Test
  void mergedCellHoldsForEachOfItsRowsAndHiddenRowsCount() throws IOException {
    LoadView load =
        upload(sheet -> {
          sheet.value(1, 2, "L1");
          sheet.value(2, 0, "B");
          sheet.value(2, 1, 7);
          sheet.range(1, 2, 2, 2).merge();
          sheet.value(3, 0, "C");
          sheet.value(3, 1, 9);
          sheet.hideRow(3);
        });

    assertThat(tables.stockAfter(load)).containsExactly("B:L1=7", "C:=9", "L1=5");
  }

  @Test
  void formulaThatWasNeverCalculatedIsAnError() throws IOException {
    assertThat(tables.refusal(upload(sheet -> sheet.formula(1, 1, "2+3"))))
        .contains(Cells.NOT_CALCULATED);
  }

  @Test
  void savedResultCountsUnlessItsWriterCouldNotCalculate(@TempDir Path folder) throws IOException {
    String zero = "<f>2-2</f><v>0</v>";
    String blank = "<row r='3'><c r='B3' t='str'><f>\"\"</f><v></v></c></row>";
    Path file =
        Files.write(folder.resolve("count.xlsx"), workbook(workbook -> count(workbook, "Count")));
    edit(file, "xl/worksheets/sheet1.xml", "<v>5</v></c></row>", zero + "</c></row>" + blank);
    assertThat(tables.upload("count.xlsx", Files.readAllBytes(file)))
        .extracting(LoadView::state, LoadView::supplies)
        .containsExactly(LoadState.APPLIED, 1L);

    edit(file, "xl/workbook.xml", "</workbook>", "<calcPr fullCalcOnLoad='1'/></workbook>");
    assertThat(tables.refusal(tables.upload("count.xlsx", Files.readAllBytes(file))))
        .contains("Line 2, column B", "result was not saved");
  }

  private static void edit(Path workbook, String part, String from, String to) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(workbook)) {
      String xml = Files.readString(zip.getPath(part));
      assertThat(xml).contains(from);
      Files.writeString(zip.getPath(part), xml.replace(from, to));
    }
  }

  @Test
  void sumOfItsOwnColumnIsATotalWhateverItIsCalled() throws IOException {
    LoadView load =
        upload(sheet -> {
          sheet.value(2, 0, "All items");
          sheet.formula(2, 1, "SUM(B2:B2)");
        });

    assertThat(tables.stockAfter(load)).containsExactly("=5");
    assertThat(load.skippedRows()).isEqualTo(1);
  }

  @Test
  void twoCountsNeedAFeedToNameTheSheet() throws IOException {
    byte[] file =
        workbook(workbook -> {
          count(workbook, "Monday");
          count(workbook, "Tuesday").value(1, 1, 6);
        });
    assertThat(tables.refusal(tables.upload("week.xlsx", file)))
        .contains("sheet \"Monday\" and another on \"Tuesday\"");

    tables.useFeed("{'sheet': 'tuesday'}");
    assertThat(tables.stockAfter(tables.upload("week.xlsx", file))).containsExactly("=6");
  }

  @Test
  void workbookThatIsCutOffOrMisnamedSaysSo() throws IOException {
    byte[] file = workbook(workbook -> count(workbook, "Count"));

    assertThat(tables.refusal(tables.upload("cut.xlsx", Arrays.copyOf(file, file.length - 40))))
        .contains("It may be cut off");
    assertThat(tables.refusal(tables.upload("count.csv", file)))
        .contains("is a workbook or an archive, but is named as text");
  }

  @Test
  void workbookThatWouldFillTheHeapIsRefusedBeforeItIsOpened(@TempDir Path folder)
      throws IOException {
    Path texts =
        Files.write(
            folder.resolve("texts.xlsx"),
            workbook(workbook -> {
              Worksheet sheet = count(workbook, "Count");
              IntStream.range(2, 2000).forEach(row -> sheet.value(row, 0, row + "x".repeat(1000)));
            }));
    assertThatThrownBy(() -> new WorkbookCheck(texts, MemoryBudget.MEGABYTE))
        .hasMessageContaining("Its texts need over 1 MB");

    assertThat(tables.refusal(upload(sheet -> sheet.inlineString(1, 2, "x".repeat(3 << 20)))))
        .contains("One of its rows has over 2 MB");
  }
}
