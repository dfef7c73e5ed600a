package org.tallyhouse.inventory.adjust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.StockXml.PARTIAL;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.TestNode;
import org.tallyhouse.inventory.agent.AgentStock;
import org.tallyhouse.platform.xml.XmlBody;

/** Adjustments of items whose supplies do not fit the memory that a call has without asking. */
@Tag("database")
class ManyLotsTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final TestNode node = new TestNode(rig);
  private final List<Long> reserved = new ArrayList<>();

  private static String item(String itemId, int lots) {
    return IntStream.range(0, lots)
        .mapToObj(lot -> "<Supply Quantity='2' LotNumber='L" + lot + "'/>")
        .collect(
            Collectors.joining(
                "", "<Item ItemID='" + itemId + "' InventoryOrganizationCode='ACME'>", "</Item>"));
  }

  private List<AdjustmentResult> sellOneOfEach(List<String> itemIds) {
    String receipt =
        itemIds.stream()
            .map(id -> StockXml.adjustment(node.name, id, -1, ""))
            .collect(Collectors.joining("", "<Items AdjustmentID='R'>", "</Items>"));
    return rig.adjustments.adjust(
        Caller.SYSTEM, AdjustmentRequest.read(XmlBody.of(receipt)).adjustments(), reserved::add);
  }

  private int total(String itemId) {
    return rig.database.get(tx ->
        new AgentStock(rig.adjustments, rig.budget)
            .open(tx, "READER").supplies(node.name, itemId).stream()
                .mapToInt(supply -> supply.quantity().intValueExact())
                .sum());
  }

  @Test
  void aReceiptOverManySuchItemsIsBookedInSmallerBatches() {
    List<String> itemIds = IntStream.range(0, 12).mapToObj(i -> "I" + i).toList();
    node.count(PARTIAL, itemIds.stream().map(id -> item(id, 500)).toArray(String[]::new));

    assertThat(sellOneOfEach(itemIds))
        .hasSize(12)
        .allSatisfy(result -> assertThat(result.rows()).hasSize(1));

    assertThat(reserved).isEmpty();
    assertThat(itemIds).allSatisfy(id -> assertThat(total(id)).isEqualTo(999));
  }

  @Test
  void anAttemptThatOutgrowsItsMemoryLeavesNothingBooked() {
    node.count(PARTIAL, item("SMALL", 1), item("LARGE", 6000));

    assertThat(sellOneOfEach(List.of("SMALL", "LARGE"))).noneMatch(AdjustmentResult::repeat);

    assertThat(reserved).isNotEmpty();
    assertThat(total("SMALL")).isEqualTo(1);
    assertThat(total("LARGE")).isEqualTo(11_999);
  }
}
