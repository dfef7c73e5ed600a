package org.tallyhouse.inventory.stock.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.TestNode;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.platform.paging.Paging;

@Tag("database")
class SuppliesTest {
  private final TestNode node = new TestNode(InventoryRig.shared());

  @Test
  void eachConditionOfAFilterHoldsFromPageToPage() {
    node.count(
        StockXml.COMPLETE,
        StockXml.item("A", -1),
        StockXml.item("B1", -2),
        StockXml.item("B1", 3, "SupplyType='INTRANSIT'"),
        StockXml.item("B2", 4),
        StockXml.item("B3", 0),
        StockXml.item("B4", -5, "SupplyType='INTRANSIT'"),
        StockXml.item("C", -6));

    assertThat(quantities(null, "", null, false)).containsExactlyInAnyOrder(-1, -2, 3, 4, -5, -6);
    assertThat(quantities("B1", "", null, false)).containsExactlyInAnyOrder(-2, 3);
    assertThat(quantities(null, "B", null, false)).containsExactlyInAnyOrder(-2, 3, 4, -5);
    assertThat(quantities(null, "", "INTRANSIT", false)).containsExactly(3, -5);
    assertThat(quantities(null, "B", null, true)).containsExactly(-2, -5);
    assertThat(quantities(null, "B", "ONHAND", true)).containsExactly(-2);
  }

  private List<Integer> quantities(String itemId, String prefix, String type, boolean belowZero) {
    Supplies.Filter filter = new Supplies.Filter(node.name, itemId, prefix, type, belowZero);
    return InventoryRig.<Supplies.Row>all(
            paging -> node.rig.supplies.list(Caller.SYSTEM, filter, new Paging(1, paging.after())))
        .stream()
        .map(row -> Quantities.decimal(row.supply().quantity()).intValueExact())
        .toList();
  }
}
