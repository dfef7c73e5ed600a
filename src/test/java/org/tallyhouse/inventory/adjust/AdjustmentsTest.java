package org.tallyhouse.inventory.adjust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.item;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.history.Change;
import org.tallyhouse.inventory.history.History;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.nodes.NodeSettings;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.paging.Paging;

@Tag("database")
class AdjustmentsTest {
  private static final String ABSOLUTE = "AdjustmentType='absolute'";

  private final InventoryRig rig = InventoryRig.shared();
  private final String node = InventoryRig.unique("N");
  private final Instant noon =
      Instant.now().minus(Duration.ofHours(3)).truncatedTo(ChronoUnit.MINUTES);

  private String change(int quantity, String attributes) {
    return StockXml.adjustment(node, "A", quantity, attributes);
  }

  private String at(String attribute, int minute) {
    return " " + attribute + "='" + noon.plusSeconds(60L * minute) + "'";
  }

  @Test
  void quantityIsTheNewestCountPlusTheAdjustmentsAfterIt() {
    rig.count(node, COMPLETE + at("SnapshotTime", 0), item("A", 102));
    rig.adjust(change(-1, at("AdjustedAt", 4)));
    assertThat(rig.stock(node)).containsEntry("A", 101);
    LoadView count = rig.count(node, COMPLETE + at("SnapshotTime", 3), item("A", 100));
    assertThat(rig.stock(node)).containsEntry("A", 99);

    rig.adjust(change(-2, at("AdjustedAt", 2)));

    assertThat(rig.stock(node)).containsEntry("A", 99);
    assertThat(
            rig.history
                .list(new History.Filter(node, "A", null, null, null), Paging.of(3, null))
                .items())
        .extracting(
            change ->
                change.cause()
                    + " "
                    + Quantities.decimal(change.given())
                    + " "
                    + Quantities.decimal(change.quantity() - change.held()),
            Change::groupId)
        .containsExactly(
            tuple("ADJUSTMENT -2 0", null),
            tuple("LOAD 100 -2", count.groupId()),
            tuple("ADJUSTMENT -1 -1", null));
  }

  @Test
  void olderFullCountLeavesAloneWhatANewerPartialFoundUnchangedWithoutWritingIt() {
    rig.count(node, COMPLETE + at("SnapshotTime", 0), item("A", 5) + item("B", 5));
    long written = lastWritten();
    assertThat(rig.count(node, PARTIAL + at("SnapshotTime", 9), item("A", 5)).differences())
        .isZero();
    assertThat(lastWritten()).isEqualTo(written);

    rig.count(node, COMPLETE + at("SnapshotTime", 5), item("A", 1) + item("B", 1));

    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 5, "B", 1));
    assertThat(rig.count(node, PARTIAL + at("SnapshotTime", 4), item("B", 7)).state())
        .isEqualTo(LoadState.SUPERSEDED);
  }

  private long lastWritten() {
    return rig.database.get(tx ->
        tx.number(
            "SELECT MAX(changed_at) FROM supply WHERE node_id = ?",
            ShipNodeTable.find(tx, node).orElseThrow().id()));
  }

  @Test
  void saleWithNoLotGoesToTheOneSupplyThatItMatches() {
    rig.count(
        node,
        COMPLETE,
        item("A", 5, "LotNumber='L1' ProductClass='GOOD'")
            + item("A", 5, "SupplyType='INTRANSIT'"));

    rig.adjust(change(-1, ""), change(-1, "LotNumber='' ProductClass=' '"));

    assertThat(rig.stock(node)).isEqualTo(Map.of("A/L1", 3, "A/INTRANSIT", 5));
  }

  @Test
  void retryIsHarmlessAndOtherContentUnderItsIdIsAConflict() {
    rig.adjust(change(3, "AdjustmentID='1'"));

    assertThat(rig.adjust(change(3, "adjustmentid=' 1 ' SupplyType='onhand'")).getFirst().repeat())
        .isTrue();
    assertThatThrownBy(() -> rig.adjust(change(1, ""), change(4, "AdjustmentID='1'")))
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.CONFLICT));
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 3));
    assertThat(
            rig.adjust(StockXml.adjustment(node + "b", "A", 4, "AdjustmentID='1'"))
                .getFirst()
                .repeat())
        .isFalse();
  }

  @Test
  void changeAfterACountInOneRequestIsAddedToIt() {
    rig.adjust(change(10, ABSOLUTE), change(-1, ""));

    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 9));
  }

  @Test
  void requestIsRefusedWithAllItsProblems() {
    assertThatThrownBy(() ->
            rig.adjust(change(1, ""), "<Item ItemID='B' Quantity='1,200' AdjustmentType='SET'/>"))
        .isInstanceOfSatisfying(
            Refusal.class,
            refusal ->
                assertThat(refusal.problems())
                    .extracting(Problem::attribute)
                    .containsExactlyInAnyOrder(
                        "InventoryOrganizationCode", "ShipNode", "Quantity", "AdjustmentType"));
    assertThat(rig.stock(node)).isEmpty();
  }

  @Test
  void timeALittleAheadIsNowAndOneFarOffIsRefused() {
    Instant now = Instant.now();
    Booking booking =
        rig.adjust(change(1, "AdjustedAt='" + now.plusSeconds(200) + "'"))
            .getFirst()
            .rows()
            .getFirst();
    assertThat(booking.sent().adjustedAt()).isBetween(now.minusMillis(1), booking.bookedAt());

    assertThatThrownBy(() -> rig.adjust(change(1, at("AdjustedAt", 200))))
        .hasMessageContaining("5 minutes in the future");
    assertThatThrownBy(() -> rig.adjust(change(1, at("AdjustedAt", -15 * 1440))))
        .hasMessageContaining("more than 14 days ago");
    assertThat(
            rig.upload(StockXml.file(node, PARTIAL + at("SnapshotTime", 200), item("A", 9)))
                .reason())
        .contains("in the future");
    assertThat(
            rig.upload(StockXml.file(node, PARTIAL + at("SnapshotTime", -15 * 1440), item("A", 9)))
                .reason())
        .contains("14 days ago");
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1));
  }

  @Test
  void nodesLagZoneAndScopeShapeItsLoads() {
    rig.nodes.change(
        Caller.SYSTEM,
        node,
        new NodeSettings.Values("PT2H", "Asia/Tokyo", null, "onhand", null, null, null));
    String tokyoNoon = noon.atZone(ZoneId.of("Asia/Tokyo")).toLocalDateTime().toString();
    LoadView given =
        rig.count(
            node,
            PARTIAL + " SnapshotTime='" + tokyoNoon + "'",
            item("B", 1) + item("T", 8, "SupplyType='INTRANSIT'"));
    assertThat(given)
        .extracting(LoadView::snapshotTime, LoadView::snapshotAssumed)
        .containsExactly(noon, false);
    rig.adjust(change(-1, ""));

    LoadView assumed = rig.count(node, COMPLETE, item("A", 10));

    assertThat(assumed.snapshotAssumed()).isTrue();
    assertThat(assumed.snapshotTime()).isEqualTo(assumed.receivedAt().minus(Duration.ofHours(2)));
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 9, "T/INTRANSIT", 8));
  }
}
