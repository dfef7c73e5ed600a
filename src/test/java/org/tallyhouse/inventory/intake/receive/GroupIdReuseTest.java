package org.tallyhouse.inventory.intake.receive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.eof;
import static org.tallyhouse.inventory.StockXml.item;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.TestSender;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.Errors;
import org.tallyhouse.reprocess.ReprocessError;

/** A JMS message is a repeat only if it says the same, and two counts are never mixed. */
@Tag("database")
class GroupIdReuseTest {
  private static final String OTHER_CONTENT = "and other content";

  private final InventoryRig rig = InventoryRig.shared();
  private final String node = InventoryRig.unique("N");
  private final String group = InventoryRig.unique("G");
  private final String eofOfTwo = eof(group, "MessageCount='2'");

  private String message(int sequence, String items) {
    return message(sequence, COMPLETE, items);
  }

  private String message(int sequence, String terms, String items) {
    return StockXml.message(group, node, terms + " MessageSequence='" + sequence + "'", items);
  }

  /** The group's open errors, oldest first. */
  private List<ReprocessError.View> open() {
    return rig.errorsOf(group).stream()
        .filter(error -> error.state() == ReprocessError.State.OPEN)
        .sorted(Comparator.comparingLong(ReprocessError.View::id))
        .toList();
  }

  private static String cause(ReprocessError.View error) {
    return error.problems().get(error.problems().size() - 1).cause();
  }

  private ReprocessError.View fix(ReprocessError.View error, String xml) {
    rig.reprocessing.edit(Caller.SYSTEM, error.id(), XmlBody.of(xml));
    return rig.reprocessing.reprocess(Caller.SYSTEM, error.id());
  }

  private void moveOpenErrorsTo(String newGroup) {
    for (ReprocessError.View error : open()) {
      String xml = rig.errors.message(Caller.SYSTEM, error.id(), 1L).text();
      assertThat(fix(error, xml.replace(group, newGroup)).state())
          .isEqualTo(ReprocessError.State.FIXED);
    }
  }

  /** Leaves the rows as the release 083f32a wrote them. */
  private void forgetReceipts() {
    rig.database.run(tx ->
        tx.update(
            "UPDATE inventory_supply_temp SET header_digest = NULL, message_id_digest = NULL WHERE load_id = ?",
            LoadTable.find(tx, group).orElseThrow().id()));
  }

  @Test
  void nextDaysCountIsParkedWithItsEqualMessagesAndEofAndCanBeMoved() {
    rig.send(message(1, item("A", 1)), message(2, item("B", 2)), eofOfTwo);
    rig.settled(group);

    rig.send(message(1, item("A", 7)), message(2, item("B", 2)), eofOfTwo);

    assertThat(open())
        .extracting(ReprocessError.View::messageType)
        .containsExactly("Items", "Items", "EOF");
    assertThat(cause(open().getFirst())).contains("MessageSequence 1 " + OTHER_CONTENT);
    assertThat(
            rig.reprocessing
                .reprocessAll(Caller.SYSTEM, new Errors.Filter(group, null, null))
                .open())
        .isEqualTo(3);
    assertThat(rig.load(group))
        .extracting(LoadView::state, LoadView::repeats)
        .containsExactly(LoadState.APPLIED, 0L);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));

    String today = InventoryRig.unique("G");
    moveOpenErrorsTo(today);
    assertThat(rig.settled(today).state()).isEqualTo(LoadState.APPLIED);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 7, "B", 2));
  }

  @Test
  void movedCountThatLostAMessageAsARepeatIsHeld() {
    String unchanged = StockXml.message(group, node, COMPLETE, item("A", 1));
    rig.send(unchanged, StockXml.message(group, node, COMPLETE, item("B", 2)), eof(group, ""));
    rig.settled(group);
    rig.send(unchanged, StockXml.message(group, node, COMPLETE, item("B", 3)), eof(group, ""));

    String today = InventoryRig.unique("G");
    moveOpenErrorsTo(today);

    assertThat(rig.settled(today).reason()).contains("moved from another group");
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));
  }

  @Test
  void senderThatStartsOverFailsItsLoadWhateverAnOperatorDoesWithTheErrors() {
    rig.send(message(1, item("A", 1)));
    rig.send(message(1, item("B", 5)), message(2, item("A", 6)), eofOfTwo);
    assertThat(open()).hasSize(3);
    assertThat(cause(open().getFirst())).contains(OTHER_CONTENT);

    Errors.Filter all = new Errors.Filter(group, null, null);
    assertThat(rig.reprocessing.reprocessAll(Caller.SYSTEM, all).open()).isEqualTo(3);
    assertThat(rig.reprocessing.ignoreAll(Caller.SYSTEM, all).ignored()).isEqualTo(3);

    assertThat(rig.load(group).state()).isEqualTo(LoadState.FAILED);
    assertThat(rig.load(group).reason()).contains("would mix two counts");
    assertThat(rig.stock(node)).isEmpty();
  }

  @Test
  void waitingLoadThatIsWholeTakesNothingOfTheNextCount() {
    rig.send(message(1, item("A", 1)), message(2, item("B", "x")), eofOfTwo);
    ReprocessError.View bad = open().getFirst();

    rig.send(
        message(1, item("A", 7)),
        message(2, item("B", 8)),
        message(3, item("C", 9)),
        eof(group, "MessageCount='3'"));
    fix(bad, message(2, item("B", 2)));

    assertThat(rig.settled(group).state()).isEqualTo(LoadState.APPLIED);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));
    assertThat(open()).hasSize(4);
  }

  @Test
  void redeliveryIsARepeatEvenAfterAnotherCountHasCome() {
    rig.deliver("ID:1", message(1, item("A", 1)));
    rig.deliver("ID:2", eof(group, ""));
    rig.settled(group);
    rig.send(message(1, item("A", 7)));

    rig.deliver("ID:1", message(1, item("A", 1)));
    rig.deliver("ID:2", eof(group, ""));

    assertThat(rig.load(group).repeats()).isEqualTo(2);
    assertThat(open()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void sameContentSpelledDifferentlyIsARepeat(boolean stagedByTheRelease) {
    Instant taken = Instant.now().minusSeconds(60);
    rig.send(message(1, COMPLETE + " SnapshotTime='" + taken + "'", item("A", 1) + item("B", 2)));
    if (stagedByTheRelease) {
      forgetReceipts();
    }

    String terms =
        "completeinventoryflag='true' ApplyDifferences=' yes ' SnapshotTime='"
            + taken.atOffset(ZoneOffset.ofHours(2))
            + "'";
    rig.send(
        message(1, terms, item("B", "2.0", "SupplyType='onhand'") + "\n" + item("A", 1)),
        eof(group, "MessageCount='1'"));

    assertThat(rig.settled(group).repeats()).isEqualTo(1);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));
    assertThat(rig.errorsOf(group)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {PARTIAL, COMPLETE + " ReasonCode='AUDIT'", COMPLETE + " SnapshotTime='NOW'"})
  void sameItemsUnderAnotherHeaderAreNoRepeat(String terms) {
    rig.send(
        message(1, item("A", 1)),
        message(1, terms.replace("NOW", Instant.now().toString()), item("A", 1)));

    assertThat(cause(open().getFirst())).contains(OTHER_CONTENT);
    assertThat(rig.load(group).state()).isEqualTo(LoadState.FAILED);
  }

  @Test
  void rowsStagedByTheReleaseTellOtherItemsAndALaterSnapshotTime() {
    rig.send(message(1, item("A", 1)), message(2, item("B", 2)), eofOfTwo);
    rig.settled(group);
    forgetReceipts();

    String tomorrow = " SnapshotTime='" + Instant.now().plus(Duration.ofDays(1)) + "'";
    rig.send(message(1, COMPLETE + tomorrow, item("A", 1)), message(2, item("B", 3)));

    assertThat(open()).hasSize(2).allMatch(error -> cause(error).contains(OTHER_CONTENT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parked", "edited", "ignored"})
  void originalOfAParkedMessageStaysARepeat(String fate) {
    String bad = message(1, item("A", "x"));
    rig.send(bad);
    if (fate.equals("edited")) {
      fix(open().getFirst(), message(1, item("A", 1)));
    } else if (fate.equals("ignored")) {
      rig.reprocessing.ignore(Caller.SYSTEM, open().getFirst().id());
    }

    rig.send(bad);
    assertThat(rig.load(group))
        .extracting(LoadView::state, LoadView::repeats)
        .containsExactly(LoadState.RECEIVING, 1L);

    rig.send(message(1, item("A", 9)));
    assertThat(rig.load(group).state()).isEqualTo(LoadState.FAILED);
  }

  @Test
  void editThatTakesAnotherMessagesNumberStaysOpen() {
    rig.send(message(1, item("A", 1)), StockXml.message(group, node, COMPLETE, item("B", "x")));
    ReprocessError.View bad = open().getFirst();

    assertThat(cause(fix(bad, message(1, item("B", 2))))).contains(OTHER_CONTENT);

    fix(bad, message(2, item("B", 2)));
    rig.send(eofOfTwo);
    rig.settled(group);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));
  }

  @Test
  void messagesForAPurgedLoadAreParked() {
    rig.send(message(1, item("A", 1)), eof(group, ""));
    rig.settled(group);
    rig.database.run(
        tx -> StagedMessageTable.deleteSome(tx, LoadTable.lock(tx, group).orElseThrow(), 10));

    rig.send(message(1, item("A", 7)), eof(group, ""));

    assertThat(open()).hasSize(2).allMatch(error -> cause(error).contains("takes no more"));
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 1));
  }

  @Test
  void messageUnderTheIdOfItsSendersFileIsParked() throws IOException {
    TestSender sender = new TestSender(rig);
    String id = "YantraMessageGroupID='" + group + "' ";
    sender.upload(StockXml.file(node, id + StockXml.PARTIAL, item("A", 1)));
    sender.awaitState(group, LoadState.APPLIED);

    sender.send(message(1, item("A", 7)));

    assertThat(sender.errorsOf(group)).hasSize(1);
    assertThat(sender.load(group).repeats()).isZero();
  }
}
