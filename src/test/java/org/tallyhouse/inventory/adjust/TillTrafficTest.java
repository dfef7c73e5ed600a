package org.tallyhouse.inventory.adjust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.TestNode.ABSOLUTE;
import static org.tallyhouse.inventory.TestNode.madeAt;
import static org.tallyhouse.inventory.TestNode.minute;
import static org.tallyhouse.inventory.TestNode.supply;
import static org.tallyhouse.inventory.TestNode.takenAt;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.TestNode;
import org.tallyhouse.inventory.history.Change;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.nodes.NodeSettings;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Paging;

/** Adjustments that leave out the lot, the class or the unit, as tills send them. */
@Tag("database")
class TillTrafficTest {
  private static final String GOOD = "ProductClass='GOOD'";
  private static final String DAMAGED = "ProductClass='DAMAGED'";

  private final TestNode node = new TestNode(InventoryRig.shared());

  private static String lot(String name, int quantity) {
    return supply(quantity, "LotNumber='" + name + "'");
  }

  private static void inOrder(boolean reversed, Runnable first, Runnable second) {
    (reversed ? second : first).run();
    (reversed ? first : second).run();
  }

  @Test
  void saleWithNoLotIsNotTakenAgainFromAPartialCountThatHasIt() {
    node.count(COMPLETE, lot("A", 5), lot("B", 5));
    node.adjust(-1, "");
    assertThat(node.count(PARTIAL, lot("A", 4), lot("B", 5)).differences()).isZero();
    assertThat(node.stock()).containsExactly("A=4", "B=5");
  }

  @Test
  void lotsGoOldestFirstAndAShortfallToTheNewest() {
    node.count(
        COMPLETE,
        lot("L10", 1),
        lot("L9", 1),
        supply(1, "LotNumber='Z' ShipByDate='2027-05-01'"),
        supply(1, "LotNumber='Y' ManufacturingDate='2026-01-01' Segment='VIP'"),
        supply(1, "LotNumber='X' ManufacturingDate='2026-06-01'"));
    AdjustmentResult sale = node.adjust(-3, "");
    assertThat(sale.rows())
        .extracting(row -> row.key().text(SupplyField.LOT_NUMBER))
        .containsExactly("X", "Z", "L9");
    assertThat(List.of(sale.held(), sale.quantity())).containsExactly(Quantities.parse("3"), 0L);
    assertThat(sale.key().get(SupplyField.LOT_NUMBER)).isNull();
    node.adjust(-4, "");
    assertThat(node.stock()).containsExactly("Y/VIP/2026-01-01=-2");
  }

  @Test
  void absoluteSetsTheTotalOfItsMatchesAndABlankLotNamesTheSupplyWithNone() {
    node.count(COMPLETE, lot("A", 5), lot("B", 5), lot("C", -2));
    node.adjust(7, ABSOLUTE);
    assertThat(node.stock()).containsExactly("A=2", "B=5");
    node.count(PARTIAL, supply(3, ""));
    node.adjust(1, ABSOLUTE + " LotNumber=''");
    assertThat(node.stock()).containsExactly("=1", "A=2", "B=5");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void absoluteWithNoClassSetsWhatAnEarlierCountListed(boolean reversed) {
    inOrder(
        reversed,
        () -> node.count(PARTIAL + takenAt(0), supply(10, GOOD)),
        () -> node.adjust(7, ABSOLUTE + madeAt(1)));
    assertThat(node.stock()).containsExactly("GOOD=7");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void saleOfAnUnknownItemIsCoveredByALaterCount(boolean reversed) {
    inOrder(
        reversed,
        () -> node.adjust(-1, madeAt(0)),
        () -> node.count(PARTIAL + takenAt(1), supply(100, GOOD)));
    assertThat(node.stock()).containsExactly("GOOD=100");
  }

  @Test
  void missingUnitIsTheItemsOnlyOneEvenAfterASaleThatCameBeforeIt() {
    node.adjust("-0.5", "");
    node.count(PARTIAL, supply(20, "UnitOfMeasure='KG'"));
    node.adjust("-0.25", "");
    assertThat(node.stock()).containsExactly("KG=19.75");
  }

  @Test
  void missingClassIsTheUsualOneThoughItHasOnlyBeenListedWithZero() {
    assertThat(node.count(COMPLETE, supply(0, GOOD), supply(3, DAMAGED)).differences())
        .isEqualTo(1);
    assertThat(
            node.rig
                .supplies
                .list(Caller.SYSTEM, Supplies.Filter.of(node.name, null), Paging.of(9, null))
                .items())
        .hasSize(1);
    node.adjust(1, "");
    assertThat(node.stock()).containsExactly("DAMAGED=3", "GOOD=1");
  }

  @Test
  void withNoUsualClassItIsRefusedUntilTheNodeNamesOne() {
    node.count(COMPLETE, supply(0, "ProductClass='NEW'"), supply(3, "ProductClass='USED'"));
    assertThatThrownBy(() -> node.adjust(-1, ""))
        .isInstanceOfSatisfying(
            Refusal.class,
            refusal -> assertThat(refusal.problems().toString()).contains("\"NEW\"", "\"USED\""));
    node.rig.nodes.change(
        Caller.SYSTEM,
        node.name,
        new NodeSettings.Values(null, null, null, null, "new", null, null));
    node.adjust(2, "");
    assertThat(node.stock()).containsExactly("NEW=2", "USED=3");
  }

  @ParameterizedTest
  @ValueSource(strings = {GOOD, "LotNumber='Z'", "ShipByDate='2027-05-01'"})
  void saleThatNamesMoreThanTheCountsDoIsCoveredByTheNext(String attributes) {
    node.count(PARTIAL, supply(10, ""));
    node.adjust(-1, attributes);
    node.adjust(-3, "");
    assertThat(node.stock()).hasSize(2).contains("=7");
    node.count(PARTIAL, supply(6, ""));
    assertThat(node.stock()).containsExactly("=6");
  }

  @Test
  void lateLinesOfOneRequestShowNoChangeWhereACountHadThem() {
    node.count(COMPLETE + takenAt(0), supply(10, ""));
    node.count(PARTIAL + takenAt(5), supply(7, ""));
    List<AdjustmentResult> results =
        node.rig.adjust(
            Stream.of(6, 1, 2, 7)
                .map(minute -> StockXml.adjustment(node.name, "A", -1, madeAt(minute)))
                .toArray(String[]::new));
    assertThat(results)
        .extracting(result ->
            Quantities.decimal(result.held()) + " to " + Quantities.decimal(result.quantity()))
        .containsExactly("7 to 6", "7 to 7", "7 to 7", "6 to 5");
  }

  @Test
  void countOfAnOrderLineCoversItsDeliveriesButNoOtherLine() {
    String line = "SupplyType='PO' SupplyReference='PO1' SupplyLineReference=";
    node.count(
        PARTIAL,
        supply(100, line + "'1' ETA='2027-03-01'"),
        supply(7, line + "'2' ETA='2027-03-01'"));
    node.count(PARTIAL, supply(100, line + "'1' ETA='2027-03-08'"));
    assertThat(node.stock()).containsExactly("PO/2027-03-01/PO1/2=7", "PO/2027-03-08/PO1/1=100");
  }

  @Test
  void completeItemsCoversTheListedItemsWithinTheScope() {
    node.count(
        COMPLETE + takenAt(0),
        lot("A", 5),
        lot("B", 5),
        supply(9, "SupplyType='INTRANSIT'"),
        item("B", 1),
        item("C", 1));
    LoadView load =
        node.count(
            PARTIAL + takenAt(9) + " CompleteItems='Y' SupplyTypes='ONHAND'",
            lot("B", 4),
            "<Item InventoryOrganizationCode='ACME' ItemID='C'/>");
    node.adjust(3, "LotNumber='Z'" + madeAt(5));
    assertThat(load.completeItems()).isTrue();
    assertThat(node.stock()).containsExactly("B:=1", "B=4", "INTRANSIT=9");
  }

  @Test
  void historySaysWhichSaleALateOneHasMoved() {
    node.count(COMPLETE + takenAt(0), lot("A", 1), lot("B", 5));
    node.adjust(-1, "AdjustmentID='till-2'" + madeAt(2));
    node.adjust(-1, "AdjustmentID='till-1' LotNumber='A'" + madeAt(1));

    assertThat(node.stock()).containsExactly("B=4");
    assertThat(node.history(Change.Cause.REPLAY))
        .singleElement()
        .satisfies(change -> {
          assertThat(List.of(TestNode.label(change.key()), change.adjustmentId()))
              .containsExactly("B", "till-1");
          assertThat(change.note())
              .isEqualTo(
                  "The later adjustment till-2 of "
                      + minute(2)
                      + " now changes this supply by -1 instead of 0.");
        });
    assertThat(node.history(Change.Cause.ADJUSTMENT))
        .extracting(Change::adjustmentId)
        .containsExactly("till-1", "till-2");
    assertThat(node.history(Change.Cause.LOAD)).hasSize(2);
    assertThat(node.history(Change.Cause.ABSOLUTE)).isEmpty();
  }

  @Test
  void loadThatLaterAdjustmentsWouldTakePastTwelveDigitsFails() {
    node.count(COMPLETE + takenAt(0), supply(1, ""));
    node.adjust("900000000000", madeAt(2));
    LoadView load = node.upload(PARTIAL + takenAt(1), supply("900000000000", ""));
    assertThat(load.state()).isEqualTo(LoadState.FAILED);
    assertThat(load.reason()).contains("more than 12 digits");
    node.adjust(-1, "");
    assertThat(node.stock()).containsExactly("=900000000000");
  }

  @Test
  void nodeThatDiffersOnlyInLetterCaseIsRefusedEverywhere() {
    node.count(COMPLETE, supply(1, ""));
    String other = node.name.toLowerCase(Locale.ROOT);
    String known = "the ship node \"" + node.name + "\"";
    assertThatThrownBy(() -> node.rig.adjust(StockXml.adjustment(other, "A", 1, "")))
        .hasMessageContaining(known);
    assertThatThrownBy(() ->
            node.rig.nodes.change(
                Caller.SYSTEM,
                other,
                new NodeSettings.Values("5", null, null, null, null, null, null)))
        .hasMessageContaining(known);
    assertThat(node.rig.upload(StockXml.file(other, COMPLETE, supply(2, ""))).reason())
        .contains(known);
    LoadView messages = node.rig.count(other, COMPLETE, supply(2, ""));
    assertThat(node.rig.errorsOf(messages.groupId()).toString()).contains(known);
    assertThat(node.rig.stock(other)).isEmpty();
  }
}
