package org.tallyhouse.inventory.adjust;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.tallyhouse.platform.xml.XmlBody;

class AdjustmentRequestTest {
  private static boolean asksForRoom(String batchNo) {
    String root =
        "<Items ShipNode='N' OrganizationCode='O' ItemID='A' Quantity='1' BatchNo='%s'>"
            .formatted(batchNo);
    AtomicBoolean asked = new AtomicBoolean();
    XmlBody body = XmlBody.of(root + "<Item/>".repeat(AdjustmentRequest.MAX_ITEMS) + "</Items>");
    assertThat(AdjustmentRequest.read(body, () -> asked.set(true)).adjustments())
        .hasSize(AdjustmentRequest.MAX_ITEMS);
    return asked.get();
  }

  @Test
  void aSmallRequestWhoseItemsInheritLongAttributesAsksForMemory() {
    assertThat(asksForRoom("B")).isFalse();
    assertThat(asksForRoom("倉".repeat(100))).isTrue();
  }
}
