package org.tallyhouse.inventory.intake.table;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.TestNode;
import org.tallyhouse.inventory.TestTables;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.stock.store.Supplies;

/** Text with separators, as people and their programs write it. */
@Tag("database")
class TextTablesTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final TestTables tables = new TestTables(rig);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "item_id,QUANTITY\rA,5\rB,7",
        "sep=;\r\nSKU;Qty\r\nA;5\r\nB;7\r\n",
        "sep=^\nSKU^Qty\nA^5\nB^7\n",
        "SKU|Qty\nA|5\nB|7\n",
        "\"Stock\" take, by \"Jo\n\nWarehouse,North\n,,\nSKU,Qty\n\nA,5\n , \nB,7\n\n",
        "\"Item\nID\",Qty,\"Note, long\"\nA,5,\"x\ny\"\nB,7\n",
        "SKU, Qty\n \"A\" , 5\nB , \"7\"\n",
        "SKU,Qty\nA,5,\nB,7,\n",
        "SKU,Qty,\nA,5,\nB,7,\n",
        "SKU,Qty,Note\nA,5,x,\nB,7,y,\n",
        ",SKU,Qty\n0,A,5\n1,B,7\n",
        "SKU\tNote\tQty\nA\t5\" nail\t5\nB\t\"\"\t7\n",
        "SKU,Qty\nA,5\nSKU,Qty\nB,7\n",
        "SKU,Qty\nA,5\nB,7\nTOTAL,12\n",
        "SKU,Qty\nA,5\nB,7\n,12\n",
        "SKU,Qty\nA,5\nB,7\nTotal,=SUM(B2:B3)\n",
        "SKU,Name,Qty\nA,x,5\n,Subtotal,5\nB,y,7\nGrand Total,,12\n",
        "SKU,Qty\nA,2\nA,3\nA Total,5\nB,7\nB Total,7\nTotal,12\n",
        "SKU,Qty\n=\"A\",5\nB,7\n",
        "SKU,Bin,Qty\nA,1,2\nA,2,3\nA,Subtotal,5\nB,1,7\nB,Total,7\n",
        "SKU,Brand,Qty\nA,Total,2.5\nA,Total,2.5\nB,Total,7\n",
        "SKU,Qty\nTotal,12\nA,5\nB,7\n",
        "SKU,Qty,UOM\nA,5,EACH\nB,7,EACH\nTotal,12,EACH\n",
        "SKU,Qty\r\nA,5\r\nB,7\r\n\32"
      })
  void layoutMakesNoDifference(String table) {
    assertThat(tables.stockAfter(table)).containsExactly("=5", "B:=7");
  }

  static Stream<Arguments> doubtful() {
    return Stream.of(
        Arguments.of(
            "SKU,Qty\nA,5\nB,7\nTotal,40\n",
            "Line 4 is called \"Total\", but its quantity 40 is not the sum"),
        Arguments.of(
            "SKU,Qty,Note\nA,5,\"open\nB,7,\n",
            "quotation mark in the row at line 2 is never closed"),
        Arguments.of("SKU,Qty\nA,5\n\"B\"x,7\n", "after line 2 has a stray quotation mark"),
        Arguments.of("SKU,Qty,Lot\nA,5,L\nB,7", "seems to be cut off: line 3"),
        Arguments.of("SKU,Qty,\nA,1,200\n", "The row has 3 cells"),
        Arguments.of("SKU,Qty,Note\nB,7,\nA,1,200,\n", "Line 3, column D: The row has 4 cells"),
        Arguments.of("SKU;Qty\nA;1.200\n", "Quantity \"1.200\" could be 1200 or 1.2000"),
        Arguments.of("SKU,Qty\nA,1.200\nB,\"2,5\"\n", "Quantity \"1.200\" could be 1200"),
        Arguments.of("SKU,Qty\nA,\"1,200\"\n", "could be 1200 or 1.2"),
        Arguments.of(
            "SKU,Qty,ETA\nA,1,01/02/2027\n",
            "Line 2, column C (ETA): Item A: ETA \"01/02/2027\" could be two dates"),
        Arguments.of("SKU;Qty;Lot\nA;1;4,00638E+12\n", "column C (Lot)"),
        Arguments.of("SKU,Qty\n#N/A,1\n", "is a spreadsheet's error"),
        Arguments.of(
            "SKU,Qty\nA,\n", "Line 2, column B (Qty): Item A has a supply with no Quantity"),
        Arguments.of("SKU,Qty\n,3\nB,7\n", "Line 2, column A (SKU): An item has no ItemID"),
        Arguments.of("SKU,Qty,AdjustmentType\nA,3,ADJUSTMENT\n", "is not ABSOLUTE"),
        Arguments.of(
            "SKU,Qty,Warehouse\nA,3,ELSEWHERE\n",
            "names the ship node ELSEWHERE, but its upload names"),
        Arguments.of("SKU,Qty\nTotal,40\nA,5\nB,7\n", "Line 2 is called \"Total\""),
        Arguments.of("SKU,Qty\nA,5\nTotal,40\nB,7\n", "Line 3 is called \"Total\""),
        Arguments.of(
            "SKU\tName\tQty\nA\t\"Best pan\t5\nC\tLid\t3\nB\tPot 10\"\t7\n",
            "line 2 makes one cell of 3 rows"),
        Arguments.of("SKU,Name,Qty\nB,\",7\nC,\",3\n", "line 2 makes one cell of 2 rows"),
        Arguments.of("SKU,Qty,Price\nA,1.200,\"9,99\"\n", "\"1.200\" could be 1200"),
        Arguments.of("SKU,Qty\nErr:502,1\n", "Item Err:502"),
        Arguments.of(
            "SKU,Qty\nA,5\n".replaceAll("(?s).", "$0\0"), "UTF-16 with no byte order mark"),
        Arguments.of("A,5\nB,7\n", "has no ItemID column"),
        Arguments.of("\n\n", "The table is empty"),
        Arguments.of("SKU,Qty\nA," + "1".repeat(300_000), "longer than 256 KB"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("doubtful")
  void whatIsInDoubtChangesNoStock(String table, String cause) {
    assertThat(tables.refusal(tables.upload(table))).contains(cause);
    assertThat(tables.node.stock()).isEmpty();
  }

  @Test
  void itemsMayBeCalledLikeTotals() {
    LoadView load = tables.upload("SKU,Qty\nA,5\nTOTAL,9\nColgate Total,2\nSUM-1,16\n");

    assertThat(tables.stockAfter(load))
        .containsExactly("=5", "Colgate Total:=2", "SUM-1:=16", "TOTAL:=9");
    assertThat(load.skippedRows()).isZero();
  }

  @Test
  void pointIsTheDecimalMarkWhereTheTableShowsIt() {
    assertThat(tables.stockAfter("SKU,Qty\nA,1.125\n")).containsExactly("=1.125");
    assertThat(tables.stockAfter("SKU;Qty\nA;2.125\nB;0.5\n")).containsExactly("=2.125", "B:=0.5");
  }

  @Test
  void otherColumnsAreNamedOnceAndTotalsAreCounted() {
    LoadView load = tables.upload("Bin,SKU,Qty,Price\nx,'007,5,1\ny,B,7,2\n,Total,12,\n");

    assertThat(tables.stockAfter(load)).containsExactly("007:=5", "B:=7");
    assertThat(load.unknown()).containsExactly("Bin", "Price");
    assertThat(load.skippedRows()).isEqualTo(1);
  }

  @Test
  void parametersStandForColumnsAndBlankCells() {
    tables.parameters.putAll(Map.of("LotNumber", "L1", "ProductClass", "good", "Quantity", "3"));

    assertThat(tables.stockAfter("SKU,Product Class\nA,\nB,DAMAGED\n"))
        .containsExactly("B:DAMAGED/L1=3", "GOOD/L1=3");
  }

  @Test
  void tableWithNoOrganizationOrNodeFailsOnce() {
    tables.parameters.remove("InventoryOrganizationCode");
    assertThat(tables.upload("SKU,Qty\nA,5\n").reason())
        .contains("names no InventoryOrganizationCode");

    tables.parameters.remove("ShipNode");
    assertThat(tables.upload("SKU,Qty,Organization\nA,5,O\n").reason())
        .contains("names no ShipNode");
  }

  @Test
  void columnsCanHoldForTheWholeLoad() {
    tables.node.count(StockXml.PARTIAL + TestNode.takenAt(10), TestNode.supply(9, ""));
    String older = "SKU,Qty,Snapshot Time\nA,5,%1$s\nB,7,%1$s\n".formatted(TestNode.minute(5));

    LoadView load = tables.upload(older);

    assertThat(load.snapshotTime()).isEqualTo(TestNode.minute(5));
    assertThat(tables.stockAfter(load)).containsExactly("=9", "B:=7");
    assertThat(tables.refusal(tables.upload(older + "C,1," + TestNode.minute(6) + "\n")))
        .contains("Line 4", "disagrees with its load");
  }

  @Test
  void ownExportReadsBackWithNoDifference() throws IOException {
    String items =
        Stream.of(
                "=1+1",
                "'=1+1",
                "-5",
                "a;@b",
                "'007",
                "Total",
                "x, &quot;y&quot;",
                "=&quot;z&quot;")
            .map(item ->
                "<Item InventoryOrganizationCode='ACME' ItemID=\"%s\"><Supply Quantity='-1.125' LotNumber=\"%1$s\"/></Item>"
                    .formatted(item))
            .collect(Collectors.joining());
    tables.node.count(
        StockXml.COMPLETE,
        items,
        TestNode.supply(4, "AvailabilityType='INFINITE' ETA='2027-03-01'"));
    ByteArrayOutputStream export = new ByteArrayOutputStream();
    Supplies.COLUMNS
        .csv()
        .write(
            paging ->
                rig.supplies.list(
                    Caller.SYSTEM, Supplies.Filter.of(tables.node.name, null), paging),
            export);
    tables.parameters.keySet().retainAll(Set.of("ApplyDifferences"));
    tables.parameters.put("CompleteInventoryFlag", "Y");

    assertThat(tables.upload("export.csv", export.toByteArray()))
        .extracting(LoadView::state, LoadView::supplies, LoadView::differences, LoadView::unknown)
        .containsExactly(LoadState.APPLIED, 9L, 0L, List.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"stock.json", "stock.xls", "stock.xml", "stock", "stock.xlsx"})
  void otherFormatsAreToldWhichAreRead(String name) {
    assertThat(tables.refusal(tables.upload(name, "SKU,Qty\nA,5\n".getBytes(UTF_8))))
        .contains(StockFormats.READ);
  }

  @Test
  void xmlIsReadUnderTheNameOfATable() {
    String xml =
        "\uFEFF<!-- <Note/> -->\n" + StockXml.file(tables.node.name, "", TestNode.supply(4, ""));

    assertThat(tables.stockAfter(tables.upload("stock.txt", xml.getBytes(UTF_16LE))))
        .containsExactly("=4");
  }

  @Test
  void completeTableThatIsCutOffIsHeld() {
    tables.parameters.put("CompleteInventoryFlag", "Y");
    tables.stockAfter(rows(10, "L1", 5));

    assertThat(tables.upload(rows(7, "L1", 6)).reason())
        .contains("leaves out 3 of the 10 supplies");
    assertThat(tables.node.stock()).hasSize(10).allMatch(supply -> supply.endsWith("=5"));
    // Neither new lots, nor a tenth less, nor rows that say 0 are signs of a cut.
    assertThat(tables.stockAfter(rows(10, "L2", 5))).hasSize(10);
    assertThat(tables.stockAfter(rows(9, "L2", 5))).hasSize(9);
    assertThat(tables.stockAfter(rows(9, "L2", 0))).isEmpty();
  }

  private static String rows(int count, String lot, int quantity) {
    return IntStream.range(0, count)
        .mapToObj(i -> "I%d,%s,%d\n".formatted(i, lot, quantity))
        .collect(Collectors.joining("", "SKU,Lot,Qty\n", ""));
  }
}
