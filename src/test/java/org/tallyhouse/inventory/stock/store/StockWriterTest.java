package org.tallyhouse.inventory.stock.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.TestNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.paging.Paging;

@Tag("database")
class StockWriterTest {
  /** Lots of the item A whose keys have the same first 64 bits of their hash. */
  private static final List<String> LOTS =
      List.of("COLLISION-NO1", "COLLISION-NOFneD,|B?-*gYu3si", "COLLISION-NOaJKW[|apBi2nRl?_");

  private final InventoryRig rig = InventoryRig.shared();
  private final TestNode node = new TestNode(rig);

  @Test
  void theLotsOfTheseTestsCollide() {
    assertThat(LOTS.stream().map(lot -> key(lot).id().high()).distinct()).hasSize(1);
  }

  @Test
  void loadsKeepSuppliesWithOneHashApart() {
    // With a dozen other items, PostgreSQL is written to in bulk.
    node.count(StockXml.COMPLETE, lot(0, 1), lot(1, 2), lot(2, 3), StockXml.items(0, 12, 1));
    assertThat(quantities()).containsExactly(1, 2, 3);

    node.count(StockXml.COMPLETE, lot(1, 2), lot(2, 7), StockXml.items(0, 12, 2));
    assertThat(quantities()).containsExactly(0, 2, 7);
    assertThat(state().supplies()).isEqualTo(15);
  }

  @Test
  void adjustmentsKeepSuppliesWithOneHashApart() {
    node.count(StockXml.PARTIAL, lot(0, 10));
    node.adjust(5, "LotNumber='" + LOTS.get(1) + "'");
    node.adjust(-1, "LotNumber='" + LOTS.get(1) + "'");
    assertThat(quantities()).containsExactly(10, 4, null);

    // A complete count removes the provisional supply, and only that one.
    node.count(StockXml.COMPLETE, lot(0, 9));
    assertThat(quantities()).containsExactly(9, null, null);
    assertThat(state().supplies()).isEqualTo(1);
  }

  @Test
  void aChangeOfAPurgedSupplyDoesNotOverwriteAnotherWithItsHash() {
    write(new SupplyChange(null, supply(0, 1)));

    write(new SupplyChange(supply(1, 0), supply(1, 2)));

    assertThat(quantities()).containsExactly(1, 2, null);
    assertThat(state().supplies()).isEqualTo(2);
  }

  @Test
  void aSupplyIsStillFoundWhenTheOneThatHadItsHashIsGone() {
    write(new SupplyChange(null, supply(0, 1)), new SupplyChange(null, supply(1, 2)));
    write(new SupplyChange(supply(0, 1), null));

    write(new SupplyChange(supply(1, 2), supply(1, 3)), new SupplyChange(null, supply(2, 4)));

    assertThat(quantities()).containsExactly(null, 3, 4);
  }

  @Test
  void aPurgeDeletesOnlyTheSupplyThatIsZero() {
    write(new SupplyChange(null, supply(0, 1)), new SupplyChange(null, supply(1, 0)));
    Instant later = state().lastBookedAt().plusSeconds(1);

    run(stock ->
        stock.deleteIfZeroSince(
            SupplyTable.zeroSince(stock.tx(), stock.node(), later, SupplyTable.Position.START, 9),
            later));

    assertThat(quantities()).containsExactly(1, null, null);
    assertThat(state().supplies()).isEqualTo(1);
  }

  @Test
  void aSupplyCannotBeAddedTwice() {
    write(new SupplyChange(null, supply(0, 1)));

    assertThatThrownBy(() -> write(new SupplyChange(null, supply(0, 2))))
        .isInstanceOf(DatabaseFailure.class);
    assertThat(quantities()).containsExactly(1, null, null);
  }

  @Test
  void aChangeNeedsABookingTime() {
    assertThatThrownBy(
            () -> run(stock -> stock.write(List.of(new SupplyChange(null, supply(0, 1))))))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void bookingTimesRiseEvenIfTheClockGoesBack() {
    Instant now = rig.stamps.next();
    run(stock -> stock.nextBookingTime(now));
    run(stock -> stock.nextBookingTime(now.minusSeconds(60)));

    assertThat(state().lastBookedAt()).isEqualTo(now.plus(1, ChronoUnit.MICROS));
  }

  private static String lot(int lot, int quantity) {
    return TestNode.supply(quantity, "LotNumber='" + LOTS.get(lot) + "'");
  }

  private static SupplyKey key(String lot) {
    Map<SupplyField, String> values =
        Map.of(
            SupplyField.ITEM_ID,
            "A",
            SupplyField.ORGANIZATION,
            "ACME",
            SupplyField.LOT_NUMBER,
            lot);
    return SupplyKey.of(field -> values.getOrDefault(field, ""));
  }

  private static Supply supply(int lot, int quantity) {
    return new Supply(
        key(LOTS.get(lot)), Quantities.parse(Integer.toString(quantity)), Supply.TRACK);
  }

  private void run(Consumer<StockWriter> work) {
    rig.database.run(tx -> StockWriter.run(tx, ShipNodeTable.findOrCreate(tx, node.name), work));
  }

  private void write(SupplyChange... changes) {
    run(stock -> {
      stock.nextBookingTime(rig.stamps.next());
      stock.write(List.of(changes));
    });
  }

  private StockState state() {
    return rig.database.get(
        tx -> NodeStockTable.read(tx, ShipNodeTable.findOrCreate(tx, node.name)));
  }

  /** The quantity of each lot, or null if it is not listed. Pages of one row try the cursor too. */
  private List<Integer> quantities() {
    Map<SupplyKey, Integer> listed =
        InventoryRig.<Supplies.Row>all(paging ->
                rig.supplies.list(
                    Caller.SYSTEM,
                    Supplies.Filter.of(node.name, "A"),
                    new Paging(1, paging.after())))
            .stream()
            .map(Supplies.Row::supply)
            .collect(
                Collectors.toMap(
                    Supply::key, supply -> Quantities.decimal(supply.quantity()).intValueExact()));
    return LOTS.stream().map(lot -> listed.get(key(lot))).toList();
  }
}
