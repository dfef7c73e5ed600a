package org.tallyhouse.inventory.sync.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.eof;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.items;
import static org.tallyhouse.inventory.StockXml.message;

import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.decision.LoadDecisions;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.xml.XmlBody;

@Tag("database")
class GuardTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final String node = InventoryRig.unique("N");
  private final String group = InventoryRig.unique("G");

  private static void assertHeld(LoadView load, String reason) {
    assertThat(load.state()).isEqualTo(LoadState.HELD);
    assertThat(load.reason()).contains(reason);
  }

  @ParameterizedTest
  @CsvSource({"40, 20, APPLIED", "40, 21, HELD", "20, 19, APPLIED", "21, 20, HELD"})
  void zeroingOverHalfAndAtLeastTwentyIsHeld(int stocked, int missing, LoadState expected) {
    rig.count(node, COMPLETE, items(0, stocked, 5));

    LoadView load = rig.count(node, COMPLETE, items(missing, stocked, 5));

    assertThat(load.state()).isEqualTo(expected);
    assertThat(rig.stock(node)).hasSize(expected == LoadState.HELD ? stocked : stocked - missing);
    assertThat(rig.differences(load)).hasSize(missing);
  }

  @Test
  void listedZerosAreJudgedAgainstTheirOwnSupplyTypeInALargeNode() {
    String inTransit = items(0, 30, 5).replace("<Supply ", "<Supply SupplyType='INTRANSIT' ");
    rig.count(node, COMPLETE, items(0, 1500, 5) + inTransit);

    assertThat(rig.count(node, PARTIAL, items(0, 30, 0)).state()).isEqualTo(LoadState.APPLIED);
    assertHeld(
        rig.count(node, PARTIAL, inTransit.replace("'5'", "'0'")),
        "zero 30 of the 30 INTRANSIT supplies that ACME has");
  }

  @Test
  void completeLoadThatForgetsAnOrganizationIsHeldUnlessItIsNarrowed() {
    rig.count(node, COMPLETE, item("A", 1) + item("OTHER", "B", 2, ""));

    assertHeld(
        rig.count(node, COMPLETE, item("A", 3)),
        "lists nothing for the organization OTHER, which has 1 supplies");
    rig.count(node, COMPLETE + " InventoryOrganizationCodes='ACME'", item("A", 4));

    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 4, "B", 2));
  }

  @Test
  void lastFileOverAgainIsHeldOnlyIfItWouldUndoSomething() {
    String file = StockXml.file(node, COMPLETE, item("A", 10));
    rig.upload(file);
    assertThat(rig.upload(file).state()).isEqualTo(LoadState.APPLIED);
    rig.adjust(StockXml.adjustment(node, "A", -1, ""));

    assertHeld(rig.upload(file), "same as the last file");
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 9));

    rig.upload(
        StockXml.file(node, COMPLETE + " SnapshotTime='" + Instant.now() + "'", item("A", 10)));
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 10));
  }

  @Test
  void uncountedLoadThatWasNotPersistentIsHeld() {
    rig.send(XmlBody.of(message(group, node, COMPLETE, item("A", 1))), false);
    rig.send(eof(group, ""));

    assertHeld(rig.settled(group), "not persistent");
  }

  @Test
  void uncountedLoadWithAGapInItsNumbersIsHeld() {
    rig.send(
        message(group, node, COMPLETE + " MessageSequence='1'", item("A", 1)),
        message(group, node, COMPLETE + " MessageSequence='3'", item("C", 1)),
        eof(group, ""));

    assertHeld(rig.settled(group), "1 number(s) are missing");
  }

  @Test
  void senderThatStartsOverWithOtherBatchesIsHeld() {
    rig.send(
        message(group, node, PARTIAL, item("A", 1)),
        message(group, node, PARTIAL, item("A", 1) + item("B", 1)),
        eof(group, ""));

    assertHeld(rig.settled(group), "ItemID=\"A\"");
    assertThat(rig.load(group).summed()).isEqualTo(1);
  }

  @Test
  void reportedLoadStillMeetsTheGuardAndAHeldOnePassesIt() {
    rig.count(node, COMPLETE, items(0, 30, 5));
    LoadView reported = rig.count(node, "CompleteInventoryFlag='Y'", item("I0", 5));
    assertThat(reported.state()).isEqualTo(LoadState.REPORTED);

    assertHeld(rig.apply(reported), "zero 29 of the 30");
    assertThatThrownBy(() ->
            rig.decisions.apply(
                Caller.SYSTEM,
                reported.groupId(),
                LoadState.REPORTED,
                LoadDecisions.Timing.DEFAULT))
        .hasMessageContaining("HELD now");
    assertThat(
            rig.decisions
                .applyAll(Caller.SYSTEM, new Loads.Filter(null, node, LoadState.HELD, null, null))
                .decided())
        .isEqualTo(1);

    LoadView applied = rig.settled(reported.groupId());
    assertThat(applied)
        .extracting(LoadView::state, LoadView::zeroed)
        .containsExactly(LoadState.APPLIED, 29L);
    assertThat(rig.differences(applied)).hasSize(29);
    assertThat(rig.stock(node)).isEqualTo(Map.of("I0", 5));
  }

  @Test
  void heldLoadDoesNotBlockALaterOneWhichSupersedesIt() {
    rig.count(node, COMPLETE, items(0, 30, 5));
    LoadView held = rig.count(node, COMPLETE, item("I0", 5));

    assertThat(rig.count(node, COMPLETE, items(0, 30, 6)).state()).isEqualTo(LoadState.APPLIED);

    assertThat(rig.apply(held).state()).isEqualTo(LoadState.SUPERSEDED);
    assertThat(rig.stock(node)).hasSize(30);
  }

  @ParameterizedTest
  @CsvSource({
    "20, 1.200, HELD",
    "19, 1.200, APPLIED",
    "20, 121, APPLIED",
    "20, 120, HELD",
    "20, 12000, HELD",
    "20, 11999, APPLIED"
  })
  void movingTheTotalOfTwentySuppliesTenfoldIsHeld(
      int listed, String quantity, LoadState expected) {
    rig.count(node, COMPLETE, items(0, 30, 1200));
    assertThat(rig.count(node, PARTIAL, items(0, listed, quantity) + item("NEW", 1)).state())
        .isEqualTo(expected);
  }

  @Test
  void thousandsWrittenWithADotAreHeldAmongManySmallQuantities() {
    rig.count(node, COMPLETE, items(0, 20, 1200) + items(20, 200, 900));
    assertHeld(
        rig.count(node, COMPLETE, items(0, 20, "1.200") + items(20, 200, 900)),
        "20 supplies at about a thousandth");
  }

  @Test
  void barcodeAsAQuantityIsHeldUnlessTheNodeHoldsSuchQuantities() {
    rig.count(node, COMPLETE, items(0, 100, 5));
    assertThat(rig.count(node, PARTIAL, item("I0", 1)).state()).isEqualTo(LoadState.APPLIED);
    LoadView barcode = rig.count(node, PARTIAL, item("I1", "400638133393"));
    assertHeld(barcode, "item I1 the quantity 400638133393");
    rig.apply(barcode);
    assertThat(rig.count(node, PARTIAL, item("I2", "999999999")).state())
        .isEqualTo(LoadState.APPLIED);
  }

  @Test
  void completeItemsIsJudgedAgainstTheWholeNode() {
    rig.count(node, COMPLETE, items(0, 1500, 5));
    String otherLots = items(0, 30, 5).replace("<Supply ", "<Supply LotNumber='L' ");
    assertThat(rig.count(node, PARTIAL + " CompleteItems='Y'", otherLots))
        .extracting(LoadView::state, LoadView::zeroed)
        .containsExactly(LoadState.APPLIED, 30L);
    assertHeld(
        rig.count(node, PARTIAL + " CompleteItems='Y'", items(30, 900, 0)), "zero 870 of the 1500");
  }

  @Test
  void aSmallLoadThatZeroesManyLotsCountsEachSupplyOfTheNodeOnce() {
    String lots =
        IntStream.range(0, 80)
            .mapToObj(lot -> item("A", 5, "LotNumber='" + lot + "'"))
            .collect(Collectors.joining());
    rig.count(node, COMPLETE, lots + items(0, 20, 5));

    assertHeld(
        rig.count(node, PARTIAL + " CompleteItems='Y'", item("A", 5, "LotNumber='new'")),
        "zero 80 of the 100");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ProductClass='GOOD'"})
  void firstCountOfAStoreWhoseTillsHaveSoldAlreadyIsApplied(String attributes) {
    rig.adjust(
        IntStream.range(0, 30)
            .mapToObj(i -> StockXml.adjustment(node, "I" + i, -1, ""))
            .toArray(String[]::new));
    LoadView first =
        rig.count(
            node, COMPLETE, items(0, 30, 50).replace("<Supply ", "<Supply " + attributes + " "));
    assertThat(first.state()).isEqualTo(LoadState.APPLIED);
    assertThat(rig.stock(node).values()).hasSize(30).containsOnly(50);
  }
}
