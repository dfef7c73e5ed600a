package org.tallyhouse.inventory.intake.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.TestTables;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;

/** A table has no end mark, so its writer may only have paused. */
@Tag("database")
class DroppedTablesTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final TestTables tables = new TestTables(rig);
  private final String node = tables.node.name;
  private final String name = node + ".csv";

  private byte[] rows(int from, int to, String complete, int quantity) {
    return IntStream.range(from, to)
        .mapToObj(i -> "%s,ACME,Y,%s,I%d,%d\n".formatted(node, complete, i, quantity))
        .collect(
            Collectors.joining(
                "",
                from == 0
                    ? "ShipNode,Organization,ApplyDifferences,CompleteInventoryFlag,SKU,Qty\n"
                    : "",
                ""))
        .getBytes(UTF_8);
  }

  @Test
  void heldTableStartsAgainWhenItsWriterGoesOn() throws IOException {
    tables.stockAfter(tables.upload("first.csv", rows(0, 10, "Y", 1)));

    try (OutputStream writer = Files.newOutputStream(rig.folders.in().resolve(name))) {
      writer.write(rows(0, 7, "Y", 2));
      assertThat(tables.loadsOf(name, 1).getFirst().state()).isEqualTo(LoadState.HELD);
      writer.write(rows(7, 10, "Y", 2));
    }

    assertThat(tables.loadsOf(name, 2))
        .extracting(LoadView::state)
        .containsExactly(LoadState.CANCELLED, LoadState.APPLIED);
    assertThat(rig.stock(node))
        .hasSize(10)
        .allSatisfy((_, quantity) -> assertThat(quantity).isEqualTo(2));
  }

  @Test
  void numberThatWasCutOffAndAppliedIsReplacedAndSalesSinceAreKept() throws IOException {
    byte[] whole = rows(0, 1, "N", 1200);

    try (OutputStream writer = Files.newOutputStream(rig.folders.in().resolve(name))) {
      writer.write(whole, 0, whole.length - 3);
      assertThat(tables.stockAfter(tables.loadsOf(name, 1).getFirst())).containsExactly("I0:=12");
      rig.adjust(StockXml.adjustment(node, "I0", -1, ""));
      writer.write(whole, whole.length - 3, 3);
    }

    assertThat(tables.stockAfter(tables.loadsOf(name, 2).getLast())).containsExactly("I0:=1199");
  }

  @Test
  void shipNodeThatIsCutOffWipesNoOtherNode() throws IOException {
    tables.node.count(StockXml.PARTIAL, StockXml.item("X", 5));
    String start =
        "Organization,ApplyDifferences,CompleteInventoryFlag,YantraMessageGroupID,SKU,Qty,Store\n";
    String row = "ACME,Y,Y," + node + ",%s,1," + node;

    try (Writer writer = Files.newBufferedWriter(rig.folders.in().resolve(name))) {
      writer
          .append(start)
          .append(row.formatted("A"))
          .append("x\n")
          .append(row.formatted("B"))
          .flush();
      assertThat(tables.refusal(tables.loadsOf(name, 1).getFirst()))
          .contains("seems to be cut off");
      writer.write("x\n");
    }

    assertThat(tables.loadsOf(name, 2).getLast().state()).isEqualTo(LoadState.APPLIED);
    assertThat(rig.stock(node + "x")).isEqualTo(Map.of("A", 1, "B", 1));
    assertThat(rig.stock(node)).isEqualTo(Map.of("X", 5));
  }

  @Test
  void packedTableThatGetsAnotherMemberStartsAgain() throws IOException {
    try (OutputStream writer = Files.newOutputStream(rig.folders.in().resolve(name + ".gz"))) {
      writer.write(TestTables.gzip(rows(0, 2, "N", 1)));
      tables.loadsOf(name + ".gz", 1);
      writer.write(TestTables.gzip(rows(2, 5, "N", 1)));
    }

    assertThat(tables.stockAfter(tables.loadsOf(name + ".gz", 2).getLast())).hasSize(5);
  }

  @Test
  void tableIsNotTakenBeforeItHasRested() throws IOException {
    try (InventoryRig own = new InventoryRig(Map.of("tallyhouse.inventory.file.rest", "PT1H"))) {
      Path table = Files.write(own.folders.in().resolve(name), rows(0, 3, "N", 1));
      // Files are taken oldest first, so once this one is, the table has had its turn.
      Files.writeString(
          own.folders.in().resolve("later.xml"),
          StockXml.file(node, StockXml.PARTIAL, StockXml.item("A", 1)));
      assertThat(new TestTables(own).loadsOf("later.xml", 1).getFirst().state())
          .isEqualTo(LoadState.APPLIED);
      assertThat(table).exists();

      own.clock.advance(Duration.ofHours(1));

      assertThat(new TestTables(own).loadsOf(name, 1)).hasSize(1);
    }
  }

  @Test
  void tableThatACrashLeftHalfSplitMakesEachLoadOnce() throws IOException {
    String other = InventoryRig.unique("N");
    byte[] table = "Warehouse,SKU,Qty\n%s,A,1\n%s,A,2\n".formatted(node, other).getBytes(UTF_8);
    FileOptions options =
        FileOptions.NONE.withParameters(
            Map.of("InventoryOrganizationCode", "ACME", "ApplyDifferences", "Y"));
    StockFile file = rig.folders.newPlace(name, rig.stamps.next(), null).with(options);
    String part = "File line,Warehouse,SKU,Qty\n2,%s,A,1\n".formatted(node);
    rig.folders.admit(
        Files.writeString(rig.folders.newDraft(), part),
        rig.folders.placeOfPart(file, 1, options.at(node).asPart()));
    tables.loadsOf(name, 1);

    rig.folders.admit(Files.write(rig.folders.newDraft(), table), file);

    assertThat(tables.loadsOf(name, 2))
        .extracting(LoadView::shipNode, LoadView::state)
        .containsExactly(tuple(node, LoadState.APPLIED), tuple(other, LoadState.APPLIED));
    InventoryRig.soon()
        .until(() -> rig.folders.unfinished().stream().noneMatch(left -> left.name().equals(name)));
  }
}
