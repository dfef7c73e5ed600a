package org.tallyhouse.inventory.availability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.adjustment;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.TestNode.supply;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.TestNode;
import org.tallyhouse.inventory.nodes.NodeSettings;

@Tag("database")
class AvailabilityTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final TestNode node = new TestNode(rig);
  private final TestNode other = new TestNode(rig);
  private final Caller shop = new Caller("shop", Role.INTEGRATION, Set.of(node.name, other.name));

  private List<ItemAvailability> ask(String... itemIds) {
    return rig.availability.of(shop, new LinkedHashSet<>(List.of(itemIds)), Set.of(), _ -> {});
  }

  private String available() {
    return ask("A").getFirst().available().toPlainString();
  }

  @Test
  void onlySellableStockOnHandCountsAndNoNodeGoesBelowZero() {
    node.count(
        COMPLETE,
        supply("4.5", "ProductClass='GOOD' LotNumber='1'"),
        supply(-1, "ProductClass='GOOD' LotNumber='2'"),
        supply("2.5", ""),
        supply(100, "ProductClass='DAMAGED'"),
        supply(100, "SupplyType='HELD'"));
    other.count(COMPLETE, supply(-3, ""));
    new TestNode(rig).adjust(1000, "");
    assertThat(available()).isEqualTo("6");

    node.configure("2", null);
    assertThat(available()).isEqualTo("4");
    node.configure("7", null);
    assertThat(available()).isEqualTo("0");
    node.configure("", "false");
    assertThat(ask("A").getFirst().nodes())
        .extracting(NodeAvailability::shipNode)
        .containsExactly(other.name);
    node.configure(null, "true");
    assertThat(available()).isEqualTo("6");
  }

  @Test
  void incomingHasTheEarliestEtaOfWhatIsStillToCome() {
    node.count(
        COMPLETE,
        supply(10, "SupplyType='INTRANSIT' ETA='2031-05-01'"),
        supply(3, "SupplyType='INTRANSIT' ETA='2031-01-01'"),
        supply(50, "SupplyType='INTRANSIT' ETA='2031-02-01' ProductClass='DAMAGED'"));
    node.adjust(-3, "SupplyType='INTRANSIT' ETA='2031-01-01'");
    other.count(
        COMPLETE,
        supply(5, "SupplyType='PO_PLACED' ETA='2031-04-01'"),
        supply(1, "SupplyType='PO_PLACED'"));

    assertThat(ask("A").getFirst())
        .extracting(
            one -> one.incoming().intValue(),
            ItemAvailability::eta,
            one -> one.available().intValue())
        .containsExactly(16, "2031-04-01", 0);
  }

  @Test
  void organizationsAndUnitsStayApartAndItemsKeepTheirOrder() {
    node.count(
        COMPLETE,
        supply(1, ""),
        supply(2, "UnitOfMeasure='BOX'"),
        item("OTHER", "A", 4, ""),
        item("GIFT", 0, "AvailabilityType='INFINITE'"));

    assertThat(ask("UNKNOWN", "GIFT", "A"))
        .extracting(
            ItemAvailability::itemId,
            ItemAvailability::organization,
            ItemAvailability::unitOfMeasure,
            one -> one.available().intValue(),
            ItemAvailability::infinite)
        .containsExactly(
            tuple("UNKNOWN", null, null, 0, false),
            tuple("GIFT", "ACME", "EACH", 0, true),
            tuple("A", "ACME", "BOX", 2, false),
            tuple("A", "ACME", "EACH", 1, false),
            tuple("A", "OTHER", "EACH", 4, false));
  }

  @Test
  void aLargeBasketOverManyNodesIsTheSumOfItsSupplies() {
    Random random = new Random(1);
    Set<String> nodes = new HashSet<>();
    Map<String, Integer> expected = new LinkedHashMap<>();
    IntStream.range(0, 200).forEach(i -> expected.put("B" + i, 0));
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < 130; i++) {
      nodes.add(node.name + "/" + i);
      for (int item : random.ints(0, 200).distinct().limit(4).toArray()) {
        int quantity = random.nextInt(20) - 5;
        lines.add(adjustment(node.name + "/" + i, "B" + item, quantity, ""));
        expected.merge("B" + item, Math.max(0, quantity), Integer::sum);
      }
    }
    rig.adjust(lines.toArray(String[]::new));

    assertThat(rig.availability.of(Caller.SYSTEM, expected.keySet(), nodes, _ -> {}))
        .extracting(one -> Map.entry(one.itemId(), one.available().intValue()))
        .containsExactlyElementsOf(expected.entrySet());
  }

  @Test
  void theSellableClassesAreASetting() {
    try (InventoryRig own =
        new InventoryRig(Map.of("tallyhouse.inventory.sellable.classes", "new, Refurbished"))) {
      new TestNode(own)
          .count(
              COMPLETE,
              supply(1, ""),
              supply(2, "ProductClass='GOOD'"),
              supply(4, "ProductClass='NEW'"));

      assertThat(
              own.availability
                  .of(Caller.SYSTEM, Set.of("A"), Set.of(), _ -> {})
                  .getFirst()
                  .available())
          .isEqualByComparingTo("4");
    }
  }

  @Test
  void anEmptyNodeIsRetiredAndComesBackNotSellableWithItsNextStock() {
    node.adjust(2, "");
    assertThatThrownBy(() -> rig.nodes.retire(Caller.SYSTEM, node.name))
        .hasMessageContaining("the item A has 2");
    node.adjust(-2, "");

    rig.nodes.retire(Caller.SYSTEM, node.name);
    assertThat(listed(true)).contains(node.name);
    assertThat(listed(false)).doesNotContain(node.name);
    assertThat(node.history(null)).hasSize(2);

    node.adjust(1, "");
    assertThat(listed(false)).contains(node.name);
    assertThat(node.stock()).containsExactly("=1");
    assertThat(available()).isEqualTo("0");
  }

  private List<String> listed(boolean retired) {
    return InventoryRig.all(
        paging -> rig.nodes.list(node.name, retired, paging).map(NodeSettings.View::shipNode));
  }
}
