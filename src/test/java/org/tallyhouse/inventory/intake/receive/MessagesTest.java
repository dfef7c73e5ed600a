package org.tallyhouse.inventory.intake.receive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.eof;
import static org.tallyhouse.inventory.StockXml.item;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadContents;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.Errors;
import org.tallyhouse.reprocess.ReprocessError;
import org.tallyhouse.reprocess.Reprocessing;

@Tag("database")
class MessagesTest {
  private static final Caller OPERATOR = new Caller("ops", Role.OPERATOR, Set.of());

  private final InventoryRig rig = InventoryRig.shared();
  private final String node = InventoryRig.unique("N");
  private final String group = InventoryRig.unique("G");

  private String message(String items) {
    return StockXml.message(group, node, COMPLETE, items);
  }

  private String message(int sequence, String items) {
    return StockXml.message(group, node, COMPLETE + " MessageSequence='" + sequence + "'", items);
  }

  private ReprocessError.View error(String type) {
    return rig.errorsOf(group).stream()
        .filter(error -> error.messageType().equals(type))
        .findFirst()
        .orElseThrow();
  }

  private ReprocessError.View fix(ReprocessError.View error, String xml) {
    rig.reprocessing.edit(OPERATOR, error.id(), XmlBody.of(xml));
    return rig.reprocessing.reprocess(OPERATOR, error.id());
  }

  @Test
  void eofThatOvertakesAMessageWaitsForIt() {
    rig.send(message(1, item("A", 1)), eof(group, "MessageCount='2'"));
    assertThat(rig.load(group).state()).isEqualTo(LoadState.RECEIVING);
    assertThat(rig.load(group).reason()).isEqualTo("1 of its 2 messages have not come.");

    rig.send(message(2, item("B", 2)));

    assertThat(rig.settled(group).state()).isEqualTo(LoadState.APPLIED);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));
  }

  @Test
  void badMessageInTheMiddleStopsItsLoadUntilItIsFixed() {
    rig.send(
        message(item("A", 1)),
        message(item("B", "x") + item("C", 3, "ETA='01/02/2027'")),
        message(item("D", 4)),
        eof(group, ""));
    assertThat(rig.load(group).state()).isEqualTo(LoadState.WAITING);
    assertThat(error("Items").problems())
        .extracting(Problem::item, Problem::attribute, Problem::value)
        .containsExactly(tuple("B", "Quantity", "x"), tuple("C", "ETA", "01/02/2027"));
    assertThat(rig.reprocessing.reprocess(OPERATOR, error("EOF").id()).state())
        .isEqualTo(ReprocessError.State.OPEN);

    assertThat(fix(error("Items"), message(item("B", 2) + item("C", ""))).problems())
        .extracting(Problem::cause)
        .containsExactly("Item C has a supply with no Quantity.");
    assertThat(rig.stock(node)).isEmpty();
    fix(error("Items"), message(item("B", 2) + item("C", 3)));

    assertThat(rig.settled(group).state()).isEqualTo(LoadState.APPLIED);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2, "C", 3, "D", 4));
    assertThat(rig.errorsOf(group))
        .extracting(ReprocessError.View::state, ReprocessError.View::settledBy)
        .containsExactly(
            tuple(ReprocessError.State.FIXED, "(system)"),
            tuple(ReprocessError.State.FIXED, "ops"));
    assertThat(rig.errors.message(OPERATOR, error("Items").id(), 1L).text())
        .contains("Quantity='x'");
    assertThat(rig.errors.versions(OPERATOR, error("Items").id()).items()).hasSize(3);
  }

  @Test
  void editThatBreaksAMessageDoesNotLetItsLoadGo() {
    rig.send(message(item("A", 1)), message(item("B", "x")), eof(group, ""));

    assertThat(fix(error("Items"), "oops").state()).isEqualTo(ReprocessError.State.OPEN);
    assertThat(fix(error("Items"), eof(group, "")).state()).isEqualTo(ReprocessError.State.OPEN);
    assertThat(rig.load(group).state()).isEqualTo(LoadState.WAITING);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "<Item ItemID=“C”"})
  void ignoredMessageMakesItsLoadPartialAndSparesItsItems(String brokenEnd) {
    rig.count(node, COMPLETE, item("A", 9) + item("B &amp; Co", 9) + item("Z", 9));
    rig.send(
        message(1, item("A", 1) + item("B &amp; Co", 2)),
        message(2, item("B &amp; Co", "x") + brokenEnd),
        eof(group, "MessageCount='2'"));

    Reprocessing.Tally tally =
        rig.reprocessing.ignoreAll(OPERATOR, new Errors.Filter(group, null, null));

    assertThat(tally).isEqualTo(new Reprocessing.Tally(2, 1, 1, 0));
    assertThat(rig.settled(group).complete()).isFalse();
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B & Co", 9, "Z", 9));
  }

  @Test
  void ignoringAParkedEofCancelsItsLoad() {
    rig.send(message(item("A", "x")), eof(group, ""));

    rig.reprocessing.ignore(OPERATOR, error("EOF").id());

    assertThat(rig.load(group).state()).isEqualTo(LoadState.CANCELLED);
    assertThat(error("Items").state()).isEqualTo(ReprocessError.State.IGNORED);
  }

  @Test
  void repeatChangesNothingAndIsCounted() {
    rig.send(
        message(1, item("A", 1)),
        message(1, item("A", 1)),
        message(item("B", 2)),
        message(item("B", 2)),
        eof(group, "MessageCount='2'"));
    rig.settled(group);
    rig.send(message(1, item("A", 1)), eof(group, "MessageCount='2'"));

    assertThat(rig.load(group))
        .extracting(LoadView::messages, LoadView::repeats)
        .containsExactly(2L, 4L);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));
    assertThat(rig.errorsOf(group)).isEmpty();
  }

  @Test
  void newMessageForAFinishedLoadIsParkedOnceAndCanBeSentToAnother() {
    rig.send(message(item("A", 1)), eof(group, ""));
    rig.settled(group);
    rig.send(message(item("B", 2)), message(item("B", 2)));
    assertThat(rig.errorsOf(group)).hasSize(1);
    assertThat(error("Items").problems().getFirst().cause())
        .contains("is APPLIED and takes no more messages");

    String other = InventoryRig.unique("G");
    assertThat(fix(error("Items"), StockXml.message(other, node, PARTIAL, item("B", 2))).state())
        .isEqualTo(ReprocessError.State.FIXED);
    rig.send(eof(other, ""));

    rig.settled(other);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));
  }

  @Test
  void messageThatDisagreesWithItsGroupIsParked() {
    rig.send(
        message(1, item("A", 1)),
        StockXml.message(group, "elsewhere", "MessageSequence='1'", item("B", 2)),
        StockXml.message(group, node, "CompleteInventoryFlag='N'", item("C", 3)));

    assertThat(rig.errorsOf(group))
        .extracting(error -> error.problems().getFirst().attribute())
        .containsExactly("CompleteInventoryFlag", "ShipNode");
  }

  @Test
  void flagsOnTheEofWinEvenWhenItComesFirst() {
    rig.send(eof(group, "MessageCount='1' ApplyDifferences='N'"), message(1, item("A", 1)));

    assertThat(rig.settled(group).state()).isEqualTo(LoadState.REPORTED);
    assertThat(rig.stock(node)).isEmpty();
  }

  @Test
  void badEofWaitsForAGoodOne() {
    rig.send(message(item("A", 1)), eof(group, "ApplyDifferences='maybe'"));
    assertThat(rig.load(group).state()).isEqualTo(LoadState.WAITING);

    rig.send(eof(group, ""));

    assertThat(rig.settled(group).state()).isEqualTo(LoadState.APPLIED);
    assertThat(error("EOF").state()).isEqualTo(ReprocessError.State.FIXED);
  }

  @Test
  void eofWithAMistypedGroupCanBeMended() {
    String typo = group + "x";
    rig.send(message(item("A", 1)), eof(typo, ""));

    assertThat(fix(rig.errorsOf(typo).getFirst(), eof(group, "")).state())
        .isEqualTo(ReprocessError.State.FIXED);

    assertThat(rig.settled(group).state()).isEqualTo(LoadState.APPLIED);
    assertThat(rig.load(typo).state()).isEqualTo(LoadState.CANCELLED);
  }

  @Test
  void messageWithABrokenRootStillStopsItsLoad() {
    rig.send(
        message(item("A", 1)),
        "<Items YantraMessageGroupID=\"" + group + "\" ShipNode=”" + node + "”/>",
        eof(group, ""));

    assertThat(rig.load(group).state()).isEqualTo(LoadState.WAITING);
    assertThat(error("Items").problems().getFirst().cause())
        .contains("not well-formed XML at line 1, column");
  }

  @Test
  void poisonAmongGoodMessagesIsParkedAndTheRestGoOn() {
    try (InventoryRig own = new InventoryRig(Map.of())) {
      own.catalog =
          (_, itemIds) -> {
            if (itemIds.contains("POISON")) {
              throw new IllegalStateException("a fault");
            }
            return itemIds.contains("NEW") ? Set.of("NEW") : Set.of();
          };
      own.send(new XmlBody(new byte[] {0, -1, 7}, null), true);
      for (String itemId : List.of("A", "POISON", "NEW", "B")) {
        own.send(StockXml.message(group, node, "ValidateItems='Y'", item(itemId, 1)));
      }

      assertThat(own.load(group))
          .extracting(LoadView::items, LoadView::openErrors)
          .containsExactly(2L, 2L);
      assertThat(own.errorsOf(null))
          .extracting(error -> error.messageType() + ": " + error.problems().getFirst().cause())
          .satisfiesExactly(
              cause -> assertThat(cause).contains("\"NEW\" is not an article"),
              cause -> assertThat(cause).startsWith("Items: The message could not be stored"),
              cause -> assertThat(cause).startsWith("Unknown: "));
    }
  }

  @Test
  void messageThatAlwaysCausesAnUnknownSqlErrorIsParked() {
    try (InventoryRig own = new InventoryRig(Map.of())) {
      own.catalog =
          (_, itemIds) -> {
            if (itemIds.contains("POISON")) {
              throw new DatabaseFailure(new SQLException("an internal error", "XX000"));
            }
            return Set.of();
          };
      for (String itemId : List.of("POISON", "B")) {
        own.send(StockXml.message(group, node, "ValidateItems='Y'", item(itemId, 1)));
      }

      assertThat(own.load(group))
          .extracting(LoadView::items, LoadView::openErrors)
          .containsExactly(1L, 1L);
      assertThat(own.errorsOf(group).getFirst().problems().getFirst().cause())
          .contains("an internal error");
    }
  }

  /**
   * The error is one that blames the statement, and comes again just after the database is back.
   */
  @Test
  void goodMessageIsNotParkedForTheErrorsOfADyingDatabase() {
    try (InventoryRig own = new InventoryRig(Map.of())) {
      AtomicInteger tries = new AtomicInteger();
      own.catalog =
          (_, _) -> {
            if (tries.incrementAndGet() <= 2) {
              own.outage.begin();
              throw new DatabaseFailure(new SQLException("no such table", "42X05"));
            }
            return Set.of();
          };
      CompletableFuture<Void> sending =
          CompletableFuture.runAsync(
              () -> own.send(StockXml.message(group, node, "ValidateItems='Y'", item("A", 1))));
      for (int outage = 1; outage <= 2; outage++) {
        int number = outage;
        InventoryRig.soon().until(() -> tries.get() >= number);
        int refusals = own.outage.refusals();
        InventoryRig.soon().until(() -> own.outage.refusals() > refusals);
        own.outage.end();
      }
      sending.join();

      assertThat(own.load(group))
          .extracting(LoadView::items, LoadView::openErrors)
          .containsExactly(1L, 0L);
    }
  }

  @Test
  void outageIsWaitedOutAndASyncThatItCutsRecordsEachDifferenceOnce() {
    try (InventoryRig own = new InventoryRig(Map.of())) {
      own.outage.begin();
      CompletableFuture<Void> sending =
          CompletableFuture.runAsync(
              () -> own.send(message(StockXml.items(0, 20_500, 1)), message(item("B", 2))));
      InventoryRig.soon().until(() -> own.outage.refusals() >= 3);
      own.outage.end();
      sending.join();

      // The EOF, the lease, the plan and the first steps take about this many commits.
      int refusals = own.outage.refusals();
      own.outage.beginAfterCommits(13);
      own.send(eof(group, ""));
      InventoryRig.soon().until(() -> own.outage.refusals() > refusals);
      own.outage.end();

      LoadView load = own.settled(group);
      assertThat(load)
          .extracting(LoadView::state, LoadView::differences)
          .containsExactly(LoadState.APPLIED, 20_501L);
      assertThat(own.differences(load)).hasSize(20_501).doesNotHaveDuplicates();
      assertThat(own.stock(node)).hasSize(20_501);
      assertThat(own.errorsOf(null)).isEmpty();
    }
  }

  @Test
  void loadWhoseEofNeverComesIsOverdueAndCanBeCancelled() {
    try (InventoryRig own = new InventoryRig(Map.of())) {
      own.send(message(item("A", 1)));
      assertThat(own.load(group).overdue()).isFalse();

      own.clock.advance(Duration.ofMinutes(31));

      assertThat(own.load(group).reason()).contains("Overdue", "Its EOF is missing");
      assertThat(own.loads.countOverdue()).isEqualTo(1);
      assertThat(own.decisions.cancel(OPERATOR, group, null).state())
          .isEqualTo(LoadState.CANCELLED);
    }
  }

  @Test
  void stagedItemsAreListedOneByOneAcrossMessages() {
    rig.send(
        message(2, item("C", 3) + "<Item InventoryOrganizationCode='ACME' ItemID='D'/>"),
        message(1, item("A", 1) + item("B", 2)));

    for (int limit = 1; limit <= 5; limit++) {
      int size = limit;
      assertThat(
              InventoryRig.<LoadContents.StagedItem>all(paging ->
                  rig.contents.items(OPERATOR, group, "", new Paging(size, paging.after()))))
          .extracting(item -> item.key().itemId() + item.supplies().size())
          .containsExactly("A1", "B1", "C1", "D0");
    }
  }
}
