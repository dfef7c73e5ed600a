package org.tallyhouse.inventory.replay;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;

/** A late arrival undoes the later events of its item, and leaves nothing of them behind. */
@Tag("database")
class TimelineTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final String node = InventoryRig.unique("N");
  private final Instant start =
      Instant.now().minus(1, ChronoUnit.HOURS).truncatedTo(ChronoUnit.SECONDS);

  @Test
  void equalSalesOfOneTimeAreUndoneInTheReverseOfTheirBooking() {
    adjust("TEA", -1, 60, "LotNumber='B'");
    adjust("TEA", -1, 60, "LotNumber='B'");
    adjust("TEA", 5, 0, "");

    // Lot B did not exist at the time of the receipt, so the receipt cannot go to it.
    assertThat(rig.stock(node)).isEqualTo(Map.of("TEA", 5, "TEA/B", -2));
  }

  private void adjust(String itemId, int change, int second, String attributes) {
    String time = " AdjustedAt='" + start.plusSeconds(second) + "'";
    rig.adjust(StockXml.adjustment(node, itemId, change, attributes + time));
  }
}
