package org.tallyhouse.inventory.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;

/** Which counts remove the supply that a sale of an unknown lot has left. */
@Tag("database")
class ProvisionalSupplyTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final String node = InventoryRig.unique("N");
  private Instant time = Instant.now().minus(1, ChronoUnit.HOURS).truncatedTo(ChronoUnit.SECONDS);

  @Test
  void aCountOfGoodCoversASaleThatWasBookedInTheOnlyClassThenKnown() {
    count(StockXml.item("TEA", 3, "ProductClass='DAMAGED' LotNumber='A'"));
    sell("LotNumber='B'");
    count(StockXml.item("TEA", 100, "ProductClass='GOOD' LotNumber='B'"));

    assertThat(rig.stock(node)).isEqualTo(Map.of("TEA/A", 3, "TEA/B", 100));
  }

  @Test
  void aCountInEachCoversASaleThatWasBookedInTheOnlyUnitThenKnown() {
    count(StockXml.item("TEA", 3, "UnitOfMeasure='BOX' LotNumber='A'"));
    sell("LotNumber='B'");
    count(StockXml.item("TEA", 100, "LotNumber='B'"));

    assertThat(rig.stock(node)).isEqualTo(Map.of("TEA/A", 3, "TEA/B", 100));
  }

  @Test
  void aCountWithNoClassCoversASaleWithABlankClassBesideGood() {
    sell("ProductClass='' LotNumber='B'");
    count(
        StockXml.item("TEA", 3, "ProductClass='GOOD' LotNumber='A'")
            + StockXml.item("TEA", 100, "LotNumber='B' ShipByDate='2031-01-01'"));

    assertThat(rig.stock(node)).isEqualTo(Map.of("TEA/A", 3, "TEA/B", 100));
  }

  @Test
  void aCountOfAnotherClassLeavesASaleThatNamedItsClass() {
    sell("ProductClass='DAMAGED'");
    count(StockXml.item("TEA", 100, "ProductClass='GOOD' LotNumber='B'"));

    assertThat(rig.stock(node)).isEqualTo(Map.of("TEA", -1, "TEA/B", 100));
  }

  private void count(String items) {
    rig.count(node, StockXml.PARTIAL + " SnapshotTime='" + nextTime() + "'", items);
  }

  private void sell(String attributes) {
    rig.adjust(
        StockXml.adjustment(node, "TEA", -1, attributes + " AdjustedAt='" + nextTime() + "'"));
  }

  private Instant nextTime() {
    time = time.plusSeconds(60);
    return time;
  }
}
