package org.tallyhouse.inventory.adjust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.TestNode.supply;
import static org.tallyhouse.inventory.TestNode.takenAt;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.TestNode;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.xml.XmlBody;

/** Adjustments that are sent again. */
@Tag("database")
class RetriesTest {
  private final TestNode node = new TestNode(InventoryRig.shared());

  private List<AdjustmentResult> send(String user, String shared, String... lines) {
    XmlBody body = XmlBody.of("<Items " + shared + ">" + String.join("", lines) + "</Items>");
    return node.rig.adjustments.adjust(
        new Caller(user, Role.INTEGRATION, Set.of()),
        AdjustmentRequest.read(body).adjustments(),
        _ -> {});
  }

  private String line(String itemId, int quantity, String attributes) {
    return StockXml.adjustment(node.name, itemId, quantity, attributes);
  }

  private static void assertConflict(Runnable request, String cause) {
    assertThatThrownBy(request::run)
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            Refusal.class, refusal -> assertThat(refusal.kind()).isEqualTo(Refusal.Kind.CONFLICT));
  }

  @Test
  void sameIdFromAnotherUserIsAConflict() {
    send("till1", "", line("A", -1, "AdjustmentID='1'"));
    assertConflict(() -> send("till2", "", line("A", -1, "AdjustmentID='1'")), "by another user");
    assertThat(node.stock()).containsExactly("=-1");
  }

  @Test
  void idOnItemsNamesTheWholeReceiptWithItsEqualLines() {
    String id = "AdjustmentID='R1'";
    String mug = line("A", -1, "AdjustmentID=''");
    String tea = line("B", -2, "");
    assertThat(send("till", id, mug, mug, tea)).noneMatch(AdjustmentResult::repeat);
    assertThat(send("till", id, tea, mug, mug))
        .allMatch(AdjustmentResult::repeat)
        .extracting(result -> result.key().itemId())
        .containsExactly("B", "A", "A");
    assertConflict(() -> send("till", id, mug, tea), "other content");
    assertConflict(() -> send("till", id, mug, mug, tea, tea), "other content");
    assertThat(node.stock()).containsExactly("=-2", "B:=-2");
  }

  @Test
  void lineWithItsOwnIdIsBookedOnceInOneRequest() {
    String sale = line("A", -1, "AdjustmentID='1'");
    assertThat(send("till", "", sale, sale))
        .extracting(AdjustmentResult::repeat)
        .containsExactly(false, true);
    assertThat(node.stock()).containsExactly("=-1");
  }

  @Test
  void retryMayCarryTheBookedTimeAndThenLandsBeforeACountThatHadIt() {
    node.count(COMPLETE + takenAt(0), supply(100, ""));
    String again =
        "AdjustmentID='1' AdjustedAt='"
            + node.adjust(-10, "AdjustmentID='1'").sent().adjustedAt()
            + "'";
    assertThat(node.adjust(-10, again).repeat()).isTrue();
    assertConflict(() -> node.adjust(-11, again), "other content");

    TestNode restored = new TestNode(node.rig);
    restored.count(COMPLETE, supply(90, ""));
    restored.adjust(-10, again);
    assertThat(restored.stock()).containsExactly("=90");
  }
}
