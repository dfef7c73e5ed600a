package org.tallyhouse.inventory.sync.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.eof;
import static org.tallyhouse.inventory.StockXml.item;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.reprocess.Errors;

/** An error with no group bears on every load, so these tests have a rig of their own. */
@Tag("database")
class MessageGuardTest {
  private static InventoryRig rig;

  private final String node = InventoryRig.unique("N");
  private final String group = InventoryRig.unique("G");

  @BeforeAll
  static void start() {
    rig = new InventoryRig(Map.of());
  }

  @AfterAll
  static void stop() {
    rig.close();
  }

  @BeforeEach
  void leaveEarlierErrorsBehind() {
    rig.clock.advance(Duration.ofHours(1));
  }

  private String message(String attributes, String items) {
    return StockXml.message(group, node, attributes, items);
  }

  private void ignoreErrors() {
    rig.reprocessing.ignoreAll(Caller.SYSTEM, new Errors.Filter(null, null, null));
  }

  private void assertHeld(String reason) {
    LoadView load = rig.settled(group);
    assertThat(load.state()).isEqualTo(LoadState.HELD);
    assertThat(load.reason()).contains(reason);
  }

  private void assertApplied() {
    assertThat(rig.settled(group).state()).isEqualTo(LoadState.APPLIED);
  }

  @ParameterizedTest
  @CsvSource({"'', HELD", "MessageCount='1', APPLIED"})
  void errorWithNoGroupHoldsAnUncountedLoad(String count, LoadState expected) {
    rig.send(message(COMPLETE, item("A", 1)), "no XML", eof(group, count));

    assertThat(rig.settled(group).state()).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void damagedFirstMessageHoldsTheLoadEvenIfItIsIgnoredMeanwhile(boolean ignored) {
    rig.count(node, COMPLETE, StockXml.items(0, 90, 5));

    rig.send(message(COMPLETE, StockXml.items(0, 30, 6)).substring(60));
    rig.send(message(COMPLETE, StockXml.items(30, 60, 6)));
    if (ignored) {
      rig.clock.advance(Duration.ofSeconds(1));
      ignoreErrors();
    }
    rig.send(message(COMPLETE, StockXml.items(60, 90, 6)), eof(group, ""));

    assertHeld("1 error(s) with no group");
    assertThat(rig.stock(node)).hasSize(90);
  }

  @Test
  void errorThatIsOldOrWasIgnoredBeforeTheLoadBeganHoldsNothing() {
    rig.send("junk");
    ignoreErrors();
    rig.clock.advance(Duration.ofSeconds(1));
    rig.send(message(COMPLETE, item("A", 1)), eof(group, ""));
    assertApplied();

    rig.send("more junk");
    rig.clock.advance(Duration.ofMinutes(31));
    String later = InventoryRig.unique("G");
    rig.send(StockXml.message(later, node, COMPLETE, item("A", 2)), eof(later, ""));
    assertThat(rig.settled(later).state()).isEqualTo(LoadState.APPLIED);
  }

  @Test
  void firstMessageMendedTooLateStillHoldsAReportedLoad() {
    String terms = "CompleteInventoryFlag='Y'";
    rig.send(message(terms, item("B", 1)), eof(group, ""));
    LoadView reported = rig.settled(group);
    rig.send(message(terms, item("A", 1)));

    rig.apply(reported);

    assertHeld("a further message came for it");
  }

  @ParameterizedTest
  @CsvSource({"0, APPLIED", "1, APPLIED", "2, HELD", "5001, APPLIED"})
  void numbersThatBeginAtTwoShowALostFirstMessage(int first, LoadState expected) {
    for (int number = first; number < first + 3; number++) {
      rig.send(message(COMPLETE + " MessageSequence='" + number + "'", item("I" + number, 1)));
    }
    rig.send(eof(group, ""));

    assertThat(rig.settled(group).state()).isEqualTo(expected);
  }

  @Test
  void messagesLeftFromALongerFirstAttemptHoldTheLoad() {
    String first = message(PARTIAL + " MessageSequence='1'", item("A", 1));
    rig.send(first, message(PARTIAL + " MessageSequence='2'", item("B", 1)));
    rig.send(first, eof(group, "MessageCount='1'"));

    assertHeld("It has 2 messages, but its MessageCount is 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {COMPLETE, PARTIAL})
  void equalUnnumberedMessagesHoldAnUncountedLoad(String terms) {
    rig.send(message(terms, item("A", 5)), message(terms, item("A", 5)), eof(group, ""));

    assertHeld("dropped as repeats");
    assertThat(rig.stock(node)).isEmpty();
  }

  @Test
  void redeliveredUnnumberedMessageHoldsNothing() {
    rig.deliver("ID:1", message(COMPLETE, item("A", 5)));
    rig.deliver("ID:1", message(COMPLETE, item("A", 5)));
    rig.send(eof(group, ""));

    assertApplied();
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 5));
  }

  @Test
  void countThatLeavesOutTheEqualMessageShowsARepeat() {
    String bin = message(COMPLETE, item("A", 5));
    rig.send(bin, bin, eof(group, "MessageCount='1'"));

    assertApplied();
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 5));
  }

  @Test
  void countThatIncludesTheEqualMessageKeepsTheLoadOpenAndSaysWhy() {
    String bin = message(COMPLETE, item("A", 5));
    rig.send(bin, bin, eof(group, "MessageCount='2'"));

    assertThat(rig.load(group).state()).isEqualTo(LoadState.RECEIVING);
    assertThat(rig.load(group).reason()).contains("1 of its 2", "dropped as repeats");
  }
}
