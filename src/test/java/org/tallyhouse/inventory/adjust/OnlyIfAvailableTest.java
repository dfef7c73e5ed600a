package org.tallyhouse.inventory.adjust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.adjustment;
import static org.tallyhouse.inventory.TestNode.ABSOLUTE;
import static org.tallyhouse.inventory.TestNode.madeAt;
import static org.tallyhouse.inventory.TestNode.supply;
import static org.tallyhouse.inventory.TestNode.takenAt;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.api.Stock;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.TestNode;
import org.tallyhouse.inventory.agent.AgentStock;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.xml.XmlBody;

@Tag("database")
class OnlyIfAvailableTest {
  private static final String IF = " OnlyIfAvailable='Y'";

  private final InventoryRig rig = InventoryRig.shared();
  private final TestNode node = new TestNode(rig);

  private void assertRefused(String available, String... lines) {
    List<String> before = node.stock();
    assertThatThrownBy(() -> rig.adjust(lines))
        .isInstanceOfSatisfying(
            Refusal.class,
            refusal -> {
              assertThat(refusal.kind().status()).isEqualTo(409);
              assertThat(refusal.problems()).extracting(Problem::value).containsExactly(available);
            });
    assertThat(node.stock()).isEqualTo(before);
  }

  private String line(int quantity, String attributes) {
    return adjustment(node.name, "A", quantity, attributes);
  }

  @Test
  void aRequestThatTakesTooMuchIsRefusedWholeWithWhatThereIs() {
    node.count(COMPLETE, supply(2, "LotNumber='1'"), supply(3, "LotNumber='2'"));
    node.configure("1", null);
    TestNode other = new TestNode(rig);
    other.adjust(9, "");

    assertRefused("4", line(-5, IF), adjustment(other.name, "A", -1, IF));
    assertRefused("4", line(-3, IF), line(-2, IF));
    assertRefused("1", line(-2, IF), line(-3, ""));
    assertThat(other.stock()).containsExactly("=9");

    node.adjust(-4, IF);
    assertThat(node.stock()).containsExactly("2=1");
    assertRefused("0", line(-1, IF));
    node.adjust(1, IF);
  }

  @Test
  void aLotOrClassThatIsNamedMustHaveItToo() {
    node.count(
        COMPLETE,
        supply(1, "ProductClass='GOOD' LotNumber='1'"),
        supply(8, "ProductClass='GOOD' LotNumber='2'"),
        supply(8, "ProductClass='DAMAGED'"),
        supply(8, "SupplyType='INTRANSIT'"));

    assertRefused("1", line(-2, "LotNumber='1'" + IF));
    assertRefused("0", line(-1, "LotNumber='unknown'" + IF));
    assertRefused("0", line(-1, "ProductClass='DAMAGED'" + IF));
    assertRefused("0", line(-1, "SupplyType='INTRANSIT'" + IF));
    assertRefused("0", line(-1, "UnitOfMeasure='BOX'" + IF));
    assertRefused("9", line(-10, IF));
    node.adjust(-8, "LotNumber='2'" + IF);
  }

  @Test
  void whatAvailabilityOffersCanBeTakenWhicheverClassHasIt() {
    node.count(COMPLETE, supply(0, "ProductClass='GOOD'"), supply(2, ""));

    node.adjust(-2, IF);
    assertRefused("0", line(-1, IF));
  }

  @Test
  void anInfiniteSupplyHasNoLimitButAClosedNodeSellsNothing() {
    node.count(COMPLETE, supply(0, "AvailabilityType='INFINITE'"));

    node.adjust(-500, IF);
    node.configure(null, "N");
    assertRefused("0", line(-1, IF));
  }

  @Test
  void aRetryOfAGrantedSaleIsGrantedAndARefusedIdStaysFree() {
    node.adjust(1, "");
    node.adjust(-1, "AdjustmentID='first'" + IF);

    assertThat(node.adjust(-1, "AdjustmentID='first'" + IF).repeat()).isTrue();
    assertRefused("0", line(-1, "AdjustmentID='second'" + IF));
    node.adjust(1, "");
    assertThat(node.adjust(-1, "AdjustmentID='second'" + IF).repeat()).isFalse();
  }

  @Test
  void aSaleThatIsDatedBeforeTheLastCountStillTakesTodaysStock() {
    node.count(COMPLETE + takenAt(10), supply(1, ""));

    assertRefused("1", line(-2, madeAt(5) + IF));
    node.adjust(-1, "AdjustmentID='won'" + madeAt(5) + IF);

    assertThat(node.stock()).isEmpty();
    assertRefused("0", line(-1, madeAt(5) + IF));
    assertThat(node.adjust(-1, "AdjustmentID='won'" + madeAt(5) + IF).repeat()).isTrue();
  }

  @Test
  void aConditionThatCouldNotHoldAnythingBackIsRefused() {
    assertThatThrownBy(() -> node.adjust(0, ABSOLUTE + IF))
        .hasMessageContaining("only for a change");
    assertThatThrownBy(() -> node.adjust(-5, "AvailabilityType='infinite'" + IF))
        .hasMessageContaining("make the supply INFINITE");
    assertThatThrownBy(() -> node.adjust(-5, "OnlyIfAvailible='Y'"))
        .hasMessageContaining("write OnlyIfAvailable");
  }

  @Test
  void aLineThatNamesNoLotLeavesTheOneThatALaterLineNames() {
    node.count(COMPLETE, supply(2, "LotNumber='1'"), supply(2, "LotNumber='2'"));
    XmlBody receipt =
        XmlBody.of(
            "<Items AdjustmentID='R'"
                + IF
                + ">"
                + line(-2, "")
                + line(-2, "LotNumber='1'")
                + "</Items>");
    Supplier<List<AdjustmentResult>> send =
        () ->
            rig.adjustments.adjust(
                Caller.SYSTEM, AdjustmentRequest.read(receipt).adjustments(), _ -> {});

    for (List<AdjustmentResult> reply : List.of(send.get(), send.get())) {
      assertThat(reply)
          .extracting(result -> TestNode.label(result.rows().getFirst().key()))
          .containsExactly("2", "1");
    }
    assertThat(node.stock()).isEmpty();
  }

  @Test
  void anInfiniteSupplyEndsWithACountThatCoversItAndDoesNotListIt() {
    node.count(COMPLETE + takenAt(10), supply(0, "LotNumber='1' AvailabilityType='INFINITE'"));

    node.count(COMPLETE + takenAt(20), supply(2, "LotNumber='2'"));

    assertRefused("2", line(-50, IF));
  }

  @Test
  void itAlsoEndsIfThatCountIsLateButNotIfItWasMadeInfiniteAfterwards() {
    node.count(COMPLETE + takenAt(10), supply(0, "LotNumber='1' AvailabilityType='INFINITE'"));
    node.adjust(1, "LotNumber='2'" + madeAt(30));
    node.count(COMPLETE + takenAt(20), supply(2, "LotNumber='2'"));
    assertRefused("3", line(-50, IF));

    node.adjust(0, "LotNumber='1' AvailabilityType='INFINITE'" + madeAt(50));
    node.count(COMPLETE + takenAt(40), supply(4, "LotNumber='2'"));

    assertThat(node.adjust(-50, IF).repeat()).isFalse();
  }

  @Test
  void shopsThatRaceForTheLastUnitsGetOneYesForEach() {
    node.adjust(3, "");
    AtomicInteger granted = new AtomicInteger();
    Runnable shop =
        () -> {
          try {
            node.adjust(-1, IF);
            granted.incrementAndGet();
          } catch (Refusal e) {
            assertThat(e.kind()).isEqualTo(Refusal.Kind.CONFLICT);
          }
        };

    Stream.generate(() -> CompletableFuture.runAsync(shop, task -> new Thread(task).start()))
        .limit(16)
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(granted).hasValue(3);
    assertThat(node.stock()).isEmpty();
  }

  @Test
  void anAgentThatCatchesTheRefusalCommitsNothingOfIt() {
    node.adjust(1, "");
    Map<String, String> sale =
        Map.of(
            "ShipNode",
            node.name,
            "OrganizationCode",
            "ACME",
            "ItemID",
            "A",
            "Quantity",
            "-1",
            "OnlyIfAvailable",
            "Y");

    rig.database.run(tx -> {
      Stock stock = new AgentStock(rig.adjustments, rig.budget).open(tx, "SELLER");
      assertThatThrownBy(() -> stock.adjust(List.of(sale, sale)))
          .hasMessageContaining("with 1 available");
      stock.adjust(List.of(sale));
    });

    assertThat(node.stock()).isEmpty();
    assertThat(node.history(null)).hasSize(2);
  }
}
