package org.tallyhouse.inventory.intake.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.adjustment;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.adjust.AdjustmentRequest;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.xml.XmlBody;

/** Attributes that would change a figure if they were passed over as unknown. */
@Tag("database")
class MeaningfulAttributesTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final String node = InventoryRig.unique("N");

  /** One supply of the item A, with an attribute on the element of the given name. */
  private static String on(String element, String attribute) {
    return "<Items><Item OrganizationCode='ACME' ItemID='A'><Supplies><Supply Quantity='5'><Tag/></Supply></Supplies></Item></Items>"
        .replaceFirst("<" + element + "\\b", "$0 " + attribute);
  }

  private LoadView upload(String rootAttributes, String content) {
    return rig.upload(
        "<Inventory ShipNode='%s' %s %s>%s</Inventory>"
            .formatted(node, PARTIAL, rootAttributes, content));
  }

  private String parkedFor(LoadView load) {
    assertThat(load.state()).isEqualTo(LoadState.WAITING);
    assertThat(rig.stock(node)).isEmpty();
    return rig.errorsOf(load.groupId()).stream()
        .flatMap(error -> error.problems().stream())
        .map(Problem::cause)
        .collect(Collectors.joining(" "));
  }

  private List<Supply> supplies() {
    return InventoryRig.<Supplies.Row>all(
            paging -> rig.supplies.list(Caller.SYSTEM, Supplies.Filter.of(node, null), paging))
        .stream()
        .map(Supplies.Row::supply)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Items", "Item", "Supplies", "Supply", "Tag"})
  void anotherShipNodeIsAnError(String element) {
    assertThat(parkedFor(upload("", on(element, "shipnode='OTHER'"))))
        .contains("\"OTHER\" disagrees", node);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Items", "Item", "Supplies", "Supply", "Tag"})
  void whatRepeatsTheLoadIsFine(String element) {
    LoadView load =
        upload(
            "",
            on(
                element,
                "ShipNode=' "
                    + node
                    + "' ApplyDifferences='true' SnapshotTime='' AdjustmentType='Absolute'"));

    assertThat(load.unknown()).isEmpty();
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 5));
  }

  @ParameterizedTest
  @CsvSource({
    "ApplyDifferences, N, disagrees with its load",
    "CompleteInventoryFlag, Y, holds for a whole load",
    "SnapshotTime, 2026-01-01T10:00Z, holds for a whole load",
    "YantraMessageGroupID, other, disagrees with its load",
    "AdjustmentType, ADJUSTMENT, send changes as adjustments"
  })
  void termsOfItsOwnOnAnItemAreAnError(String name, String value, String why) {
    assertThat(parkedFor(upload("", on("Item", name + "='" + value + "'"))))
        .contains("Item A: " + name, why);
  }

  @Test
  void supplyAttributesOnOuterElementsArePassedDown() {
    upload(
        "SupplyType='PLANNED'",
        on("Item", "")
            + on("Items", "SupplyType='HELD'")
            + on("Supplies", "SupplyType='INTRANSIT'")
            + on("Supply", "SupplyType='ONHAND'"));

    assertThat(rig.stock(node))
        .isEqualTo(Map.of("A/PLANNED", 5, "A/HELD", 5, "A/INTRANSIT", 5, "A", 5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"BatchNo", "TagNumber", "AdjustmentType"})
  void whatCannotHoldForAWholeFileFailsIt(String name) {
    LoadView load = upload(name + "='7'", on("Item", ""));

    assertThat(load.state()).isEqualTo(LoadState.FAILED);
    assertThat(load.reason()).contains(name + " \"7\"");
  }

  @Test
  void availabilityIsAvailabilityType() {
    upload("", on("Supply", "Availability='infinite'"));
    rig.adjust(adjustment(node, "B", 1, "availability='INFINITE'"));

    assertThat(supplies()).extracting(Supply::availability).containsExactly("INFINITE", "INFINITE");
    assertThatThrownBy(() ->
            rig.adjust(
                adjustment(node, "B", 1, "Availability='TRACK' AvailabilityType='INFINITE'")))
        .hasMessageContaining("is given a second time");
  }

  @Test
  void tagNumberAloneIsTheLot() {
    LoadView load =
        upload(
            "",
            on("Supply", "TagNumber='T1'")
                + on("Tag", "TagNumber='T2'")
                + on("Item", "TagNumber='||'"));
    rig.adjust(adjustment(node, "A", -1, "TagNumber='T2' LotNumber=''"));

    assertThat(load.unknown()).isEmpty();
    assertThat(rig.stock(node)).isEqualTo(Map.of("A/T1", 5, "A/T2", 4, "A", 5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"L|B|R", "L||R", "L", "L|B|"})
  void tagNumberThatRepeatsTheTagIsRedundant(String number) {
    String tag = "LotNumber='L' BatchNo='B' RevisionNo='R'";
    upload("", on("Tag", tag + " TagNumber='" + number + "'"));
    rig.adjust(
        adjustment(node, "A", -1, tag + " TagNumber='" + number + "'"),
        adjustment(node, "A", -1, tag));

    assertThat(rig.stock(node)).isEqualTo(Map.of("A/L", 3));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LotNumber='L' TagNumber='L|X'",
        "BatchNo='B' TagNumber='X'",
        "LotNumber='X' TagNumber='X|X'"
      })
  void tagNumberThatSaysMoreIsAnError(String tag) {
    assertThat(parkedFor(upload("", on("Tag", tag))))
        .contains("holds \"X\", which none of the tag");
    assertThatThrownBy(() -> rig.adjust(adjustment(node, "A", 1, tag)))
        .hasMessageContaining("holds \"X\", which none of the tag");
  }

  @Test
  void tagIsReadUnderItsOtherNames() {
    upload("", on("Tag", "LotNumber='L1'").replace("<Tag", "<TagAttributes"));
    rig.adjust(adjustment(node, "A", 2, "").replace("/>", "><TagDetail LotNumber='L2'/></Item>"));

    assertThat(rig.stock(node)).isEqualTo(Map.of("A/L1", 5, "A/L2", 2));
  }

  @Test
  void adjustmentThatAsksOnlyForAReportChangesNothing() {
    assertThatThrownBy(() -> rig.adjust(adjustment(node, "A", 1, "ApplyDifferences='N'")))
        .hasMessageContaining("is only for loads");
    rig.adjust(adjustment(node, "A", 2, "ApplyDifferences='Y' CompleteInventoryFlag='N'"));

    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 2));
  }

  @Test
  void textInTheTagOfAnAdjustmentIsRefused() {
    String xml =
        "<Items><Item ShipNode='N' OrganizationCode='O' ItemID='A' Quantity='1'><Tag>L1</Tag></Item></Items>";
    assertThatThrownBy(() -> AdjustmentRequest.read(XmlBody.of(xml)))
        .hasMessageContaining("unexpected text");
  }
}
