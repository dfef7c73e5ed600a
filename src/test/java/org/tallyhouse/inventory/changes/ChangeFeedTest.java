package org.tallyhouse.inventory.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.adjustment;
import static org.tallyhouse.inventory.StockXml.items;
import static org.tallyhouse.inventory.TestNode.ABSOLUTE;
import static org.tallyhouse.inventory.TestNode.madeAt;
import static org.tallyhouse.inventory.TestNode.supply;
import static org.tallyhouse.inventory.TestNode.takenAt;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.agents.AgentRig;
import org.tallyhouse.api.StockChanges;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.TestNode;
import org.tallyhouse.inventory.adjust.Adjustment;
import org.tallyhouse.inventory.adjust.AdjustmentRequest;
import org.tallyhouse.inventory.agent.AgentStockChanges;
import org.tallyhouse.inventory.purge.HistoryPurge;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.xml.XmlBody;

@Tag("database")
class ChangeFeedTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final TestNode node = new TestNode(rig);
  private final TestNode other = new TestNode(rig);
  private final FeedReader reader = new FeedReader(rig, node.name, other.name);

  private static List<String> told(List<StockChange> changes) {
    return changes.stream()
        .map(change ->
            "%s %s %s>%s"
                .formatted(
                    change.cause(),
                    TestNode.label(change.supply().key()),
                    Quantities.text(change.held()),
                    Quantities.text(change.supply().quantity())))
        .toList();
  }

  @Test
  void everyCauseComesWithWhatWasHeldAndNothingComesThatChangedNothing() {
    node.count(COMPLETE + takenAt(10), supply(1, "LotNumber='L1'"), supply(5, "LotNumber='L2'"));
    node.adjust(-1, madeAt(30));
    node.adjust(-3, madeAt(5));
    node.adjust(-1, "LotNumber='L1'" + madeAt(20));
    node.upload("", supply(99, "LotNumber='L1'"));
    node.adjust(9, "LotNumber='L2'" + ABSOLUTE);

    assertThat(told(reader.rest(100)))
        .containsExactly(
            "LOAD L1 0>1", "LOAD L2 0>5", "ADJUSTMENT L1 1>0", "REPLAY L2 5>4", "ABSOLUTE L2 4>9");
  }

  @Test
  void aSwitchOfTheAvailabilityTypeComesForEachLot() {
    node.count(COMPLETE, supply(1, "LotNumber='L1'"), supply(5, "LotNumber='L2'"));
    reader.rest(100);

    node.adjust(0, "AvailabilityType='INFINITE'");
    node.adjust(-1, "");

    List<StockChange> changes = reader.rest(100);
    assertThat(told(changes))
        .containsExactly("ADJUSTMENT L1 1>1", "ADJUSTMENT L2 5>5", "ADJUSTMENT L1 1>0");
    assertThat(changes).allMatch(change -> change.supply().availability().equals("INFINITE"));
  }

  @Test
  void aChangeThatCommitsAfterALaterOneIsNotSkipped() {
    node.adjust(1, "");
    other.adjust(1, "");
    reader.rest(100);
    List<Adjustment> slow =
        AdjustmentRequest.read(XmlBody.of(adjustment(node.name, "A", 5, ""))).adjustments();
    CompletableFuture<Boolean> booked = new CompletableFuture<>();
    CompletableFuture<Boolean> mayCommit = new CompletableFuture<>();
    CompletableFuture<Void> late =
        CompletableFuture.runAsync(() ->
            rig.database.run(tx -> {
              rig.adjustments.adjust(tx, Caller.SYSTEM, slow, _ -> {});
              booked.complete(true);
              mayCommit.join();
            }));
    booked.join();
    other.adjust(7, "");

    // Derby makes a reader wait for the open transaction.
    List<StockChange> changes =
        rig.database.dialect().readersWait() ? new ArrayList<>() : reader.rest(100);
    mayCommit.complete(true);
    late.join();
    changes.addAll(reader.rest(100));

    assertThat(told(changes)).containsExactlyInAnyOrder("ADJUSTMENT  1>6", "ADJUSTMENT  1>8");
  }

  @Test
  void aLockedNodeHoldsUpNoReader() {
    node.adjust(1, "");
    other.adjust(2, "");

    List<StockChange> changes =
        rig.database.get(tx ->
            StockWriter.get(
                tx,
                ShipNodeTable.findOrCreate(tx, node.name),
                _ -> CompletableFuture.supplyAsync(() -> reader.rest(100)).join()));

    assertThat(changes).hasSize(2);
  }

  @Test
  void pagesOfAnySizeGiveTheSameChangesOldestFirst() {
    String start = reader.cursor();
    node.count(PARTIAL, items(0, 150, 3));
    other.adjust(1, "");
    node.adjust(1, "");
    other.count(PARTIAL, items(0, 5200, 2));
    new TestNode(rig).adjust(1, "");
    node.count(PARTIAL, items(100, 160, 4));

    List<StockChange> all = reader.rest(1000);

    assertThat(all).hasSize(5412).isSortedAccordingTo(Comparator.comparing(StockChange::time));
    for (int limit : List.of(50, 151, 999)) {
      assertThat(reader.from(start).rest(limit)).isEqualTo(all);
    }
    assertThat(new FeedReader(rig, node.name).from(null).rest(1))
        .isEqualTo(all.stream().filter(change -> change.shipNode().equals(node.name)).toList());
  }

  @Test
  void aPageGoesOnIntoChangesThatCameWhileItsReaderWasPaging() {
    node.count(PARTIAL, items(0, 3, 1));
    assertThat(reader.next(2)).hasSize(2);
    other.adjust(4, "");

    assertThat(told(reader.next(100))).containsExactly("LOAD I2: 0>1", "ADJUSTMENT  0>4");
  }

  @Test
  void theCursorOfManyNodesStaysShortAndWorksOnAnotherServer() {
    try (InventoryRig many = new InventoryRig(Map.of())) {
      FeedReader all = new FeedReader(many);
      Mirror mirror = new Mirror();
      for (int round = 0; round < 3; round++) {
        for (int from = 0; from < 300; from += 30) {
          many.adjust(
              IntStream.range(from, from + 30)
                  .mapToObj(i -> adjustment("S" + i, "A", 1, ""))
                  .toArray(String[]::new));
          Mirror.json(all.next(25)).forEach(mirror::takeInOrder);
          assertThat(all.cursor().length()).isLessThan(2500);
        }
      }

      FeedCursors otherServer = new FeedCursors(new ChangeFeed(), many.clock);
      assertThat(many.database.<FeedPosition>get(tx -> otherServer.decode(tx, all.cursor())))
          .isEqualTo(many.database.get(tx -> many.cursors.decode(tx, all.cursor())));
      Mirror.json(all.rest(25)).forEach(mirror::takeInOrder);
      assertThat(mirror.supplies()).hasSize(300).isEqualTo(Mirror.of(many).supplies());
      assertThat(many.database.<Long>get(tx -> tx.number("SELECT COUNT(*) FROM feed_checkpoint")))
          .isBetween(1L, 12L);
    }
  }

  @Test
  void aCursorSaysNothingOfNodesThatItsReaderMayNotSee() {
    node.adjust(1, "");
    new TestNode(rig).adjust(1, "");
    reader.rest(100);

    assertThat(rig.database.get(tx -> rig.cursors.decode(tx, reader.cursor())).read().times())
        .hasSize(1);
  }

  @Test
  void aDamagedCursorIsRefused() {
    node.adjust(1, "");
    reader.rest(100);
    String cursor = reader.cursor();

    for (int at = 1; at < cursor.length() - 1; at++) {
      String cut = cursor.substring(0, at);
      assertThatThrownBy(() -> reader.from(cut).next(1)).hasMessageContaining("not a cursor");
    }
    assertThatThrownBy(() -> reader.from("2027-01-01").next(1))
        .hasMessageContaining("not a cursor");
  }

  @Test
  void aCursorFromBeforeARestoreOrAPurgeIsGone() {
    try (InventoryRig own = new InventoryRig(Map.of());
        AgentRig agents =
            AgentRig.on(own.database, new HistoryPurge(own.limits, _ -> Optional.empty()))
                .clock(own.clock)
                .start()) {
      FeedReader ofLoad = new FeedReader(own, "COUNTED");
      FeedReader ofSale = new FeedReader(own, "SOLD");
      own.count("COUNTED", PARTIAL, items(0, 2, 1));
      own.adjust(adjustment("SOLD", "A", 1, ""));
      FeedReader caughtUp = new FeedReader(own);
      own.clock.advance(Duration.ofDays(401));
      own.adjust(adjustment("SOLD", "A", 2, ""));

      agents.run("INVENTORY_HISTORY_PURGE");

      for (FeedReader behind : List.of(ofLoad, ofSale)) {
        assertThatThrownBy(() -> behind.next(9))
            .isInstanceOfSatisfying(
                Refusal.class, e -> assertThat(e.kind().status()).isEqualTo(410))
            .hasMessageContaining("older than what is kept");
      }
      assertThat(told(caughtUp.rest(9))).containsExactly("ADJUSTMENT  1>3");
      assertThat(told(new FeedReader(own).from(null).rest(9))).containsExactly("ADJUSTMENT  1>3");
      AgentStockChanges ofAgents = new AgentStockChanges(own.feed, own.cursors);
      assertThatThrownBy(
              () -> own.database.run(tx -> ofAgents.open(tx, "A").read(ofSale.cursor(), 9)))
          .isInstanceOf(StockChanges.CursorExpired.class);
      own.database.run(
          tx -> tx.update("UPDATE node_stock SET last_booked_at = last_booked_at - 1"));
      assertThatThrownBy(() -> caughtUp.next(9)).hasMessageContaining("before a restore");
    }
  }

  @Test
  void aCursorStaysGoneWhenTheRestoredNodeHasChangedAgain() {
    try (InventoryRig own = new InventoryRig(Map.of())) {
      FeedEpochs epochs = new FeedEpochs(own.database, own.feed);
      epochs.begin(new Starting());
      own.adjust(adjustment("N", "A", 10, ""));
      long backedUp = own.database.get(tx -> tx.number("SELECT last_booked_at FROM node_stock"));
      long epoch = own.database.get(EpochTable::latest);
      FeedReader fromBackup = new FeedReader(own);
      own.adjust(adjustment("N", "A", -3, ""));
      FeedReader sameRun = new FeedReader(own);
      epochs.begin(new Starting());
      assertThat(new FeedReader(own).next(9)).isEmpty();
      FeedReader laterRun = new FeedReader(own);

      own.database.run(tx -> {
        tx.update("DELETE FROM adjustment WHERE booked_at > ?", backedUp);
        tx.update("UPDATE node_stock SET last_booked_at = ?", backedUp);
        tx.update("DELETE FROM feed_epoch WHERE id > ?", epoch);
      });
      epochs.begin(new Starting());
      own.adjust(adjustment("N", "B", 1, ""));

      for (FeedReader ahead : List.of(sameRun, laterRun)) {
        assertThatThrownBy(() -> ahead.next(9)).hasMessageContaining("before a restore");
      }
      assertThat(told(fromBackup.rest(9))).containsExactly("ADJUSTMENT B: 0>1");
    }
  }

  @Test
  void anAgentReadsTheFeedInItsTransaction() {
    AgentStockChanges service = new AgentStockChanges(rig.feed, rig.cursors);
    String start = rig.database.get(tx -> service.open(tx, "MIRROR").now());
    node.adjust("2.5", "LotNumber='L1'");

    StockChanges.Batch batch = rig.database.get(tx -> service.open(tx, "MIRROR").read(start, 10));

    StockChanges.Change change = batch.changes().getFirst();
    assertThat(List.of(change.shipNode(), change.itemId(), change.cause()))
        .containsExactly(node.name, "A", "ADJUSTMENT");
    assertThat(change.supply().quantity()).isEqualByComparingTo("2.5");
    assertThat(change.supply().attributes()).containsEntry("LotNumber", "L1");
    assertThat(rig.database.get(tx -> service.open(tx, "MIRROR").read(batch.next(), 10)).changes())
        .isEmpty();
  }

  @Test
  void anExportListsAllAndThenWhatChangedSinceItBegan() {
    Caller erp = new Caller("erp", Role.INTEGRATION, Set.of(node.name));
    node.adjust(-1, "");
    node.count(PARTIAL, items(0, 4, 1));
    Mirror mirror = new Mirror();

    StockExport.Part part = rig.export.next(erp, null, null, 2);
    take(part, mirror);
    Instant since = rig.stamps.next();
    node.count(COMPLETE, items(0, 3, 2));
    rig.adjust(adjustment(node.name, "I0", 5, ""));
    while (part.hasMore()) {
      part = rig.export.next(erp, null, part.cursor(), 2);
      take(part, mirror);
    }

    assertThat(mirror.supplies()).hasSize(3).isEqualTo(Mirror.of(rig, node.name).supplies());
    assertThat(rig.export.next(erp, since, null, 100).rows())
        .extracting(row -> row.supply().key().itemId() + Quantities.text(row.supply().quantity()))
        .containsExactly("A0", "I12", "I22", "I30", "I07");
  }

  private static void take(StockExport.Part part, Mirror mirror) {
    Mirror.json(part.rows().stream().map(row -> StockChange.resent(row, row.changedAt())).toList())
        .forEach(mirror::take);
  }
}
