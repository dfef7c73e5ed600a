package org.tallyhouse.inventory.purge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.item;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.agents.AgentRig;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.history.History;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.reprocess.ErrorPurge;
import org.tallyhouse.reprocess.Errors;

@Tag("database")
class PurgesTest {
  private static final String STAGED = "INVENTORY_SUPPLY_TEMP_PURGE";
  private static final List<String> PURGES =
      List.of(
          STAGED,
          "INVENTORY_FILE_PURGE",
          "REPROCESS_ERROR_PURGE",
          "INVENTORY_ZERO_SUPPLY_PURGE",
          "INVENTORY_HISTORY_PURGE");

  private final InventoryRig rig = new InventoryRig(Map.of());
  private final AgentRig agents =
      AgentRig.on(
              rig.database,
              new StagedItemsPurge(rig.limits, rig.lifecycle),
              new DoneFilePurge(rig.folders),
              new ErrorPurge(),
              new ZeroSupplyPurge(),
              new HistoryPurge(rig.limits, _ -> Optional.empty()))
          .clock(rig.clock)
          .start();

  @AfterEach
  void stop() {
    agents.close();
    rig.close();
  }

  private void runAll() {
    PURGES.forEach(id -> assertThat(agents.run(id).jobsFailed()).as(id).isZero());
  }

  private long rows(String table) {
    return rig.database.get(tx -> tx.number("SELECT COUNT(*) FROM " + table));
  }

  private String hoursAgo(String attribute, int hours) {
    return " " + attribute + "='" + rig.clock.instant().minus(Duration.ofHours(hours)) + "'";
  }

  @Test
  void withNoRetentionTheyStillKeepWhatUnfinishedLoadsAndTheTimeRuleNeed() {
    rig.count(
        "N",
        COMPLETE + hoursAgo("SnapshotTime", 9),
        item("A", 5) + item("B", 5) + item("C", 5) + item("D", 5));
    rig.count("N", PARTIAL + hoursAgo("SnapshotTime", 2), item("A", 5) + item("B", 0));
    rig.adjust(StockXml.adjustment("N", "C", -5, hoursAgo("AdjustedAt", 3)));
    LoadView reported =
        rig.count("N", hoursAgo("SnapshotTime", 5), item("A", 8) + item("B", 8) + item("C", 8));
    LoadView waiting = rig.count("N", PARTIAL, item("D", "x"));
    PURGES.forEach(id -> agents.set(id, "RetentionDays", "0"));

    runAll();

    assertThat(List.of(rows("supply"), rows("inventory_load"), rows("reprocess_error")))
        .containsExactly(2L, 4L, 2L);
    rig.apply(reported);
    assertThat(rig.stock("N")).isEqualTo(Map.of("A", 5, "C", 3, "D", 5));
    rig.reprocessing.ignoreAll(Caller.SYSTEM, new Errors.Filter(null, null, null));
    assertThat(rig.settled(waiting.groupId()).state()).isEqualTo(LoadState.APPLIED);
  }

  @Test
  void eachThingGoesAfterItsRetention() {
    File done = rig.home.folder("inventory/done").toFile();
    rig.upload(StockXml.file("N", PARTIAL, item("A", 5) + item("B", 5)));
    InventoryRig.soon().until(() -> done.list().length == 1);
    rig.adjust(StockXml.adjustment("N", "B", -5, ""));
    LoadView undecided = rig.count("N", "", item("A", 1));
    rig.send("no XML");
    rig.reprocessing.ignoreAll(Caller.SYSTEM, new Errors.Filter(null, null, null));
    runAll();
    assertThat(
            List.of(
                rows("inventory_supply_temp"),
                rows("count_coverage"),
                rows("reprocess_message"),
                rows("supply")))
        .containsExactly(4L, 1L, 1L, 2L);
    assertThat(done.list()).hasSize(1);

    rig.clock.advance(Duration.ofDays(31));
    assertThatThrownBy(() -> rig.apply(undecided)).hasMessageContaining("more than 14 days ago");
    runAll();

    assertThat(
            List.of(
                rows("inventory_supply_temp"),
                rows("count_coverage"),
                rows("reprocess_message"),
                rows("supply")))
        .containsExactly(0L, 0L, 0L, 1L);
    assertThat(done.list()).isEmpty();
    assertThat(rig.load(undecided.groupId()).state()).isEqualTo(LoadState.CANCELLED);
    assertThat(
            rig.history
                .list(new History.Filter("N", null, null, null, null), Paging.of(9, null))
                .items())
        .hasSize(3);

    rig.clock.advance(Duration.ofDays(401));
    runAll();

    assertThat(List.of(rows("inventory_load"), rows("difference_chunk"), rows("adjustment")))
        .containsOnly(0L);
    assertThat(rig.stock("N")).isEqualTo(Map.of("A", 5));
  }

  @Test
  void stagedItemsOfOneGroupGoAtOnce() {
    LoadView first = rig.count("N", PARTIAL, item("A", 1));
    LoadView second = rig.count("N", PARTIAL, item("A", 2));

    agents.set(STAGED, "YantraMessageGroupID", first.groupId()).run(STAGED);

    assertThat(rig.contents.items(Caller.SYSTEM, first.groupId(), "", Paging.of(9, null)).items())
        .isEmpty();
    assertThat(rig.contents.items(Caller.SYSTEM, second.groupId(), "", Paging.of(9, null)).items())
        .hasSize(1);
  }

  @Test
  void zeroSuppliesThatShowAnItemsUnitOrClassStay() {
    String good = "ProductClass='GOOD' LotNumber=";
    rig.count(
        "N",
        COMPLETE,
        item("A", 0, good + "'1'")
            + item("A", 0, good + "'2'")
            + item("A", 3, "ProductClass='DAMAGED'")
            + item("TEA", 0, "UnitOfMeasure='KG'")
            + item("GONE", 0, good + "'1'"));
    rig.clock.advance(Duration.ofDays(31));
    runAll();
    assertThat(rows("supply")).isEqualTo(3);
    assertThat(
            rig.adjust(
                StockXml.adjustment("N", "A", 1, ""), StockXml.adjustment("N", "TEA", 1, "")))
        .extracting(result ->
            result.key().text(SupplyField.PRODUCT_CLASS)
                + "/"
                + result.key().text(SupplyField.UNIT_OF_MEASURE))
        .containsExactly("GOOD/EACH", "/KG");
  }
}
