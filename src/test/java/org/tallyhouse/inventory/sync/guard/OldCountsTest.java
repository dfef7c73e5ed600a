package org.tallyhouse.inventory.sync.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.items;
import static org.tallyhouse.inventory.TestNode.madeAt;
import static org.tallyhouse.inventory.TestNode.minute;
import static org.tallyhouse.inventory.TestNode.supply;
import static org.tallyhouse.inventory.TestNode.takenAt;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.TestNode;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.decision.LoadDecisions;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.platform.values.Dates;

/** Counts that are sent again, come from a fast clock, or are older than they seem. */
@Tag("database")
class OldCountsTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final TestNode node = new TestNode(rig);

  private static String ahead(String attribute, Instant now, int seconds) {
    return " " + attribute + "='" + now.plusSeconds(seconds) + "'";
  }

  private void sellOneOfEach(int from, int to, String attributes) {
    rig.adjust(
        IntStream.range(from, to)
            .mapToObj(i -> StockXml.adjustment(node.name, "I" + i, -1, attributes))
            .toArray(String[]::new));
  }

  private LoadView apply(LoadView load, Instant asOf, boolean keepLag) {
    var timing =
        new LoadDecisions.Timing(asOf == null ? null : Dates.dateTime(asOf.toString()), keepLag);
    rig.decisions.apply(Caller.SYSTEM, load.groupId(), null, timing);
    return rig.settled(load.groupId());
  }

  @ParameterizedTest
  @ValueSource(strings = {PARTIAL, COMPLETE})
  void undatedFileSentAgainIsHeldThoughAnotherCameBetween(String terms) {
    node.count(terms, supply(100, ""));
    node.adjust(-10, "");
    node.count(PARTIAL, item("B", 0));
    LoadView again = node.upload(terms, supply(100, ""));
    assertThat(again.state()).isEqualTo(LoadState.HELD);
    assertThat(again.reason()).contains("sent again", "adjustments of 1 supplies");
    assertThat(node.stock()).containsExactly("=90");
  }

  @Test
  void equalCountThatUndoesNoAdjustmentIsApplied() {
    node.count(PARTIAL, supply(5, ""));
    node.count(PARTIAL, supply(4, ""));
    rig.adjust(StockXml.adjustment(node.name, "B", 1, ""));
    node.count(PARTIAL, supply(5, ""));
    assertThat(node.stock()).containsExactly("=5", "B:=1");
  }

  @Test
  void fileFromAFastClockKeepsItsTimeEvenOnceThatHasPassed() {
    try (InventoryRig own = new InventoryRig(Map.of())) {
      TestNode store = new TestNode(own);
      String terms = COMPLETE + ahead("SnapshotTime", Instant.now(), 120);
      store.count(terms, supply(100, ""));
      store.adjust(-10, "");
      store.count(terms, supply(100, ""));
      own.clock.advance(Duration.ofMinutes(10));
      store.count(terms, supply(100, ""));
      assertThat(store.stock()).containsExactly("=90");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void timesOfOneFastClockKeepTheirOrder(int order) {
    Instant now = Instant.now();
    node.count(COMPLETE + takenAt(0), supply(100, ""));
    List<Runnable> events =
        new ArrayList<>(
            List.of(
                () -> node.adjust(-1, ahead("AdjustedAt", now, 110)),
                () -> node.count(COMPLETE + ahead("SnapshotTime", now, 120), supply(99, "")),
                () -> node.adjust(-5, ahead("AdjustedAt", now, 130))));
    events.remove(order / 2).run();
    events.remove(order % 2).run();
    events.getFirst().run();
    assertThat(node.stock()).containsExactly("=94");
  }

  @Test
  void saleFromAClockThatIsBarelyFastComesAfterACountFromAnotherClock() {
    node.count(COMPLETE + ahead("SnapshotTime", Instant.now(), 240), supply(100, ""));
    node.adjust(-1, ahead("AdjustedAt", Instant.now(), 5));
    assertThat(node.stock()).containsExactly("=99");
  }

  @Test
  void fastLoadOfAnotherItemMovesNoSale() {
    node.count(PARTIAL + ahead("SnapshotTime", Instant.now(), 240), item("B", 1));
    node.count(PARTIAL, supply(30, ""));
    node.adjust(-1, ahead("AdjustedAt", Instant.now(), 60));
    assertThat(node.stock()).containsExactly("=29", "B:=1");
  }

  @Test
  void oldCountIsHeldThoughItIsPublishedAnew() {
    node.count(PARTIAL + " PublishedTime='" + minute(5) + "'", supply(100, ""));
    node.adjust(-10, madeAt(9));
    assertThat(
            node.upload(PARTIAL + " PublishedTime='" + minute(20) + "'", supply(100, "")).state())
        .isEqualTo(LoadState.HELD);
  }

  @Test
  void publishedTimeDatesACountUnlessItHasASnapshotTimeOrIsPublishedLater() {
    String published = " PublishedTime='" + minute(5) + "'";
    node.count(COMPLETE + takenAt(0), supply(90, ""));
    node.adjust(-10, madeAt(9));
    assertThat(node.count(COMPLETE + published, supply(100, "")).snapshotTime())
        .isEqualTo(minute(5));
    assertThat(node.stock()).containsExactly("=90");
    assertThat(node.count(COMPLETE + published + takenAt(6), supply(100, "")).snapshotTime())
        .isEqualTo(minute(6));
    LoadView future =
        node.count(COMPLETE + ahead("PublishedTime", Instant.now(), 7200), supply(80, ""));
    assertThat(future.snapshotTime()).isEqualTo(future.receivedAt());
  }

  @Test
  void countFromBeforeTheMorningsSalesIsHeldAndAppliedAsOfThen() {
    node.count(COMPLETE + takenAt(0), items(0, 60, 10));
    sellOneOfEach(0, 40, madeAt(10));
    sellOneOfEach(30, 45, madeAt(120));
    LoadView load = node.upload(COMPLETE, items(0, 40, 9), items(40, 59, 10), item("I59", 3));

    assertThat(load.state()).isEqualTo(LoadState.HELD);
    assertThat(load.fittingTime()).isStrictlyBetween(minute(119), minute(120));
    assertThat(load.reason()).contains("15 of the 15", load.fittingTime().toString());
    assertThat(apply(load, null, true).differences()).isEqualTo(1);
    assertThat(rig.stock(node.name))
        .containsEntry("I35", 8)
        .containsEntry("I44", 9)
        .containsEntry("I59", 3);
    assertThat(load.receivedAt().minus(Duration.parse(rig.nodes.get(node.name).countLag())))
        .isBetween(minute(118), load.fittingTime());
  }

  @Test
  void countIsNotOldBecauseTheSalesCameFromOtherLotsThanTheOldest() {
    String older = items(0, 20, 5).replace("<Supply ", "<Supply LotNumber='A' ");
    node.count(
        COMPLETE + takenAt(0),
        older,
        items(0, 20, 5).replace("<Supply ", "<Supply LotNumber='B' "));
    sellOneOfEach(0, 20, "");
    node.count(COMPLETE, older, items(0, 20, 4).replace("<Supply ", "<Supply LotNumber='B' "));
    assertThat(rig.stock(node.name)).containsEntry("I0/A", 5).containsEntry("I0/B", 4);
  }

  @Test
  void oldCountIsKnownByItsItemsTotalsWhereTheLotsWereGuessedWrong() {
    String older = items(0, 20, 1).replace("<Supply ", "<Supply LotNumber='A' ");
    node.count(
        COMPLETE + takenAt(0),
        older,
        items(0, 20, 5).replace("<Supply ", "<Supply LotNumber='B' "));
    sellOneOfEach(0, 20, madeAt(10));
    sellOneOfEach(0, 20, madeAt(60));
    sellOneOfEach(0, 20, madeAt(60));
    LoadView load =
        node.upload(COMPLETE, older, items(0, 20, 4).replace("<Supply ", "<Supply LotNumber='B' "));
    assertThat(load.fittingTime()).isStrictlyBetween(minute(59), minute(60));
    apply(load, null, false);
    assertThat(rig.stock(node.name)).hasSize(20).containsEntry("I0/B", 3);
  }

  @Test
  void operatorMayTakeAnOldLookingCountAsOfItsArrivalButNotLater() {
    node.count(COMPLETE + takenAt(0), items(0, 20, 10));
    sellOneOfEach(0, 10, "");
    LoadView load = node.upload(PARTIAL, items(0, 12, 10));
    assertThatThrownBy(() -> apply(load, load.receivedAt().plusSeconds(1), false))
        .hasMessageContaining("when the load arrived");
    assertThat(apply(load, load.snapshotTime(), false).differences()).isEqualTo(10);
  }

  @ParameterizedTest
  @CsvSource({"9, 9, APPLIED", "10, 10, HELD", "24, 12, APPLIED", "23, 12, HELD"})
  void itTakesTenSuppliesAndMostOfThoseAdjusted(int sold, int outdated, LoadState expected) {
    node.count(COMPLETE + takenAt(0), items(0, 40, 10));
    sellOneOfEach(0, sold, "");
    LoadView load =
        node.upload(PARTIAL, items(0, sold - outdated, 9), items(sold - outdated, 39, 10));
    assertThat(load.state()).isEqualTo(expected);
  }
}
