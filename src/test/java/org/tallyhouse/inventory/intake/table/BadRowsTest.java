package org.tallyhouse.inventory.intake.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.TestTables;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.ReprocessError;

/** A bad row is parked as a row, and mended as one. */
@Tag("database")
class BadRowsTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final TestTables tables = new TestTables(rig);

  private String textOf(ReprocessError.View error) {
    return rig.errors.message(Caller.SYSTEM, error.id(), null).text();
  }

  private ReprocessError.View mend(ReprocessError.View error, String from, String to) {
    rig.reprocessing.edit(Caller.SYSTEM, error.id(), XmlBody.of(textOf(error).replace(from, to)));
    return rig.reprocessing.reprocess(Caller.SYSTEM, error.id());
  }

  @Test
  void rowIsShownAsWrittenAndKeepsItsLineWhileItIsMended() {
    LoadView load =
        tables.upload("Stock\n\nSKU,Note,Qty\nA,\"two\nlines\",5\nB,\"x, y\",many\nC,,1,200\n");
    List<ReprocessError.View> errors = tables.errorsOf(load);

    assertThat(errors)
        .map(this::textOf)
        .containsExactly(
            "File line,SKU,Note,Qty\n6,B,\"x, y\",many\n", "File line,SKU,Note,Qty\n7,C,,1,200\n");
    assertThat(rig.reprocessing.reprocess(Caller.SYSTEM, errors.get(1).id()).state())
        .isEqualTo(ReprocessError.State.OPEN);
    assertThat(mend(errors.get(0), "many", "few").problems())
        .extracting(Problem::line, Problem::value)
        .containsExactly(tuple(6, "few"));

    mend(errors.get(0), "few", "7");
    mend(errors.get(1), "1,200", "1200");
    assertThat(tables.stockAfter(rig.settled(load.groupId())))
        .containsExactly("=5", "B:=7", "C:=1200");
  }

  @Test
  void rowIsMendedByItsFeedAsThatWasWhenTheFileCame() {
    tables.useFeed("{'columns': {'Artikel': 'ItemID', 'Menge': 'Quantity'}, 'decimalMark': ','}");
    LoadView load = tables.upload("Artikel;Menge\nA;viel\n");
    tables.useFeed("{'columns': {}, 'decimalMark': '.'}");

    mend(tables.errorsOf(load).getFirst(), "viel", "1.200");

    assertThat(tables.stockAfter(rig.settled(load.groupId()))).containsExactly("=1200");
  }

  @Test
  void pointStaysInDoubtUntilItIsRewritten() {
    LoadView load = tables.upload("SKU,Qty\nA,1.200\nB,\"2,5\"\n");
    long error = tables.errorsOf(load).getFirst().id();

    assertThat(rig.reprocessing.reprocess(Caller.SYSTEM, error).state())
        .isEqualTo(ReprocessError.State.OPEN);
  }

  @Test
  void ignoredRowLeavesItsItemAloneAndLosesNoOtherRow() {
    tables.stockAfter("SKU,Lot,Qty\nA,L1,1\nB,L1,1\nB,L2,1\nC,L1,1\n");
    tables.parameters.put("CompleteInventoryFlag", "Y");
    LoadView load = tables.upload("SKU,Lot,Qty\nA,L1,2\nB,L1,2\nB,L2,?\n");

    rig.reprocessing.ignore(Caller.SYSTEM, tables.errorsOf(load).getFirst().id());

    assertThat(tables.stockAfter(rig.settled(load.groupId())))
        .containsExactly("B:L1=1", "B:L2=1", "C:L1=1", "L1=2");
  }

  @Test
  void ignoredRowWhoseCellsHaveShiftedLeavesItsItemAloneToo() {
    tables.stockAfter("SKU,Qty\nB,10\n");
    LoadView load = tables.upload("Note,SKU,Qty\nx,B,3\nred, big,B,7\n");

    rig.reprocessing.ignore(Caller.SYSTEM, tables.errorsOf(load).getFirst().id());

    assertThat(tables.stockAfter(rig.settled(load.groupId()))).containsExactly("B:=10");
  }

  @Test
  void rowCanBeRemovedOrSentBackWithoutItsLine() {
    LoadView load = tables.upload("SKU,Qty\nA,x\nPrinted on Monday\n");
    List<ReprocessError.View> errors = tables.errorsOf(load);

    mend(errors.get(0), textOf(errors.get(0)), "SKU,Qty\nA,4");
    mend(errors.get(1), "3,Printed on Monday\n", "");

    assertThat(tables.stockAfter(rig.settled(load.groupId()))).containsExactly("=4");
  }

  @Test
  void faultInEveryRowMakesFewErrors() {
    LoadView load = tables.upload("SKU,Qty\n" + "A,x\n".repeat(1500));

    assertThat(tables.errorsOf(load)).hasSize(102);
    assertThat(tables.errorsOf(load).stream().mapToLong(ReprocessError.View::problemCount).sum())
        .isEqualTo(1500);
  }

  @Test
  void unknownItemsAreParkedAsRowsToo() {
    try (InventoryRig own = new InventoryRig(Map.of())) {
      own.catalog = (_, items) -> items.contains("X") ? Set.of("X") : Set.of();
      TestTables validated = new TestTables(own);
      validated.parameters.put("ValidateItems", "Y");
      LoadView load = validated.upload("SKU,Qty\nA,1\nX,2\n");
      long error = validated.errorsOf(load).getFirst().id();
      String rows = own.errors.message(Caller.SYSTEM, error, null).text();
      assertThat(rows).isEqualTo("File line,SKU,Qty\n2,A,1\n3,X,2\n");
      assertThat(own.reprocessing.reprocess(Caller.SYSTEM, error).state())
          .isEqualTo(ReprocessError.State.OPEN);

      own.reprocessing.edit(Caller.SYSTEM, error, XmlBody.of(rows.replace("X", "B")));
      own.reprocessing.reprocess(Caller.SYSTEM, error);

      assertThat(validated.stockAfter(own.settled(load.groupId()))).containsExactly("=1", "B:=2");
    }
  }
}
