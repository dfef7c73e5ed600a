package org.tallyhouse.inventory.intake.receive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.InventoryRig.unique;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.eof;
import static org.tallyhouse.inventory.StockXml.file;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.message;
import static org.tallyhouse.inventory.load.LoadState.APPLIED;
import static org.tallyhouse.inventory.load.LoadState.CANCELLED;
import static org.tallyhouse.inventory.load.LoadState.FAILED;
import static org.tallyhouse.inventory.load.LoadState.HELD;
import static org.tallyhouse.inventory.load.LoadState.RECEIVING;
import static org.tallyhouse.inventory.load.LoadState.WAITING;
import static org.tallyhouse.reprocess.ReprocessError.State.FIXED;
import static org.tallyhouse.reprocess.ReprocessError.State.IGNORED;
import static org.tallyhouse.reprocess.ReprocessError.State.OPEN;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.TestSender;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.reprocess.Errors;
import org.tallyhouse.reprocess.ReprocessError;

/** Senders have group ids and rights of their own. */
class SendersTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final TestSender north = new TestSender(rig);
  private final TestSender south = new TestSender(rig);
  private final String group = unique("G");
  private final String nodeN = unique("N");
  private final String nodeS = unique("S");

  private List<LoadView> listed(Caller caller, String groupId) {
    var filter = new Loads.Filter(groupId, null, null, null, null);
    return InventoryRig.all(paging -> rig.loads.list(caller, filter, paging));
  }

  private String stockFile(String node, String attributes, int quantity) {
    return file(node, "YantraMessageGroupID='" + group + "' " + attributes, item("A", quantity));
  }

  @Test
  void twoUsersAndFeederSendUnderOneIdAtOnce() {
    String nodeF = unique("F");
    String first = COMPLETE + " MessageSequence='1'";
    north.send(message(group, nodeN, first, item("A", 1)));
    rig.send(message(group, nodeF, first, item("A", 3)));
    south.send(message(group, nodeS, first, item("A", 2)), eof(group, ""));

    LoadView ofSouth = south.awaitState(group, APPLIED);
    assertThat(List.of(ofSouth.groupId(), ofSouth.sentBy())).containsExactly(group, south.name);
    assertThat(north.load(group).state()).isEqualTo(RECEIVING);
    north.send(eof(group, ""));
    rig.send(eof(group, ""));

    north.awaitState(group, APPLIED);
    assertThat(rig.settled(group).shipNode()).isEqualTo(nodeF);
    assertThat(Stream.of(nodeN, nodeS, nodeF).map(rig::stock))
        .containsExactly(Map.of("A", 1), Map.of("A", 2), Map.of("A", 3));
    assertThat(listed(north.caller, group)).map(LoadView::groupId).containsExactly(group);
    assertThat(listed(Caller.SYSTEM, group))
        .hasSize(3)
        .allSatisfy(load -> assertThat(rig.load(load.groupId())).isEqualTo(load));
  }

  @Test
  void sendersWhoBeginAtTheSameMomentGetOneLoadEach() {
    List<TestSender> senders = Stream.generate(() -> new TestSender(rig)).limit(4).toList();
    Stream.of(1, 2)
        .flatMap(number ->
            senders.stream()
                .map(sender ->
                    CompletableFuture.runAsync(
                        () -> sender.send(message(group, sender.name, "", item("I" + number, 1))),
                        task -> new Thread(task).start())))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(listed(Caller.SYSTEM, group))
        .map(LoadView::messages)
        .containsExactly(2L, 2L, 2L, 2L);
  }

  @Test
  void aFailedIdIsFreedOnlyForItsOwnSender() throws IOException {
    north.upload(stockFile(nodeN, "ApplyDifferences='perhaps'", 1));
    assertThat(south.upload(stockFile(nodeS, PARTIAL, 2)).groupId()).isEqualTo(group);

    south.awaitState(group, APPLIED);
    assertThat(north.load(group).state()).isEqualTo(FAILED);
    north.upload(stockFile(nodeN, PARTIAL, 1));
    north.awaitState(group, APPLIED);
    assertThat(south.upload(stockFile(nodeS, PARTIAL, 5)).reason()).contains("already used");
    assertThat(rig.stock(nodeS)).isEqualTo(Map.of("A", 2));
  }

  @Test
  void droppedFilesOfTwoShipNodesAreOfTwoSenders() throws IOException {
    for (String node : List.of(nodeN, nodeS)) {
      Files.writeString(
          rig.home.path().resolve("inventory/in/" + node + ".xml"), stockFile(node, PARTIAL, 4));
    }

    InventoryRig.soon()
        .untilAsserted(() ->
            assertThat(listed(Caller.SYSTEM, group))
                .map(LoadView::state)
                .containsExactly(APPLIED, APPLIED));
    assertThatThrownBy(() -> rig.load(group)).hasMessageContaining(group + "~");
  }

  @Test
  void errorsStayWithTheirOwnLoad() {
    north.send(message(group, nodeN, PARTIAL, item("A", "x")), eof(group, ""));
    south.send(message(group, nodeS, PARTIAL, item("A", "x")), eof(group, ""));
    String handleN = listed(Caller.SYSTEM, group).get(1).groupId();

    assertThat(north.errorsOf(group))
        .map(ReprocessError.View::groupId)
        .containsOnly(group)
        .hasSize(2);
    assertThat(rig.errorsOf(handleN))
        .map(ReprocessError.View::sentBy)
        .containsExactly(north.name, north.name);
    assertThatThrownBy(() -> south.load(handleN)).hasMessage("There is no such load.");
    assertThatThrownBy(() -> rig.decisions.cancel(south.caller, handleN, null))
        .hasMessage("There is no such load.");
    assertThatThrownBy(() -> rig.decisions.cancel(Caller.SYSTEM, group, null))
        .hasMessageContaining(handleN);
    assertThatThrownBy(
            () -> rig.reprocessing.ignoreAll(Caller.SYSTEM, new Errors.Filter(group, null, null)))
        .hasMessageContaining(handleN);

    assertThat(rig.decisions.cancel(south.caller, group, null).state()).isEqualTo(CANCELLED);
    assertThat(south.errorsOf(group)).map(ReprocessError.View::state).containsOnly(IGNORED);
    assertThat(north.errorsOf(group)).map(ReprocessError.View::state).containsOnly(OPEN);
    mend(north.errorsOf(group).get(1), message(group, nodeN, PARTIAL, item("A", 7)));
    north.awaitState(group, APPLIED);
    assertThat(rig.stock(nodeN)).isEqualTo(Map.of("A", 7));
  }

  private ReprocessError.View mend(ReprocessError.View error, String xml) {
    rig.reprocessing.edit(Caller.SYSTEM, error.id(), XmlBody.of(xml));
    return rig.reprocessing.reprocess(Caller.SYSTEM, error.id());
  }

  @Test
  void aMovedMessageStaysWithItsSender() {
    String other = unique("G");
    south.send(message(group, nodeS, PARTIAL, item("A", 2)));
    north.send(message(other, nodeN, PARTIAL, item("A", "x")));

    var moved = mend(north.errorsOf(other).get(0), message(group, nodeS, PARTIAL, item("B", 9)));

    assertThat(moved.state()).isEqualTo(FIXED);
    assertThat(List.of(south.load(group), north.load(group)))
        .map(LoadView::messages)
        .containsOnly(1L);
  }

  @Test
  void anUnreadableMessageHoldsOnlyItsOwnSendersLoad() {
    north.send("not XML");
    south.send(message(group, nodeS, COMPLETE, item("A", 2)), eof(group, ""));
    north.send(message(group, nodeN, COMPLETE, item("A", 1)), eof(group, ""));

    south.awaitState(group, APPLIED);
    assertThat(north.awaitState(group, HELD).reason()).contains("1 error(s) with no group");
  }

  @Test
  void aMessageForAnotherShipNodeStaysAnErrorWhenItIsReprocessed() {
    rig.count(nodeS, PARTIAL, item("A", 5));
    north.limitTo(nodeN);
    String emptying = unique("G");
    north.send(message(group, nodeS, PARTIAL, item("A", 0)), eof(group, ""));
    north.send(eof(emptying, COMPLETE + " ShipNode='" + nodeS + "'"));

    for (String id : List.of(group, emptying)) {
      rig.reprocessing.reprocessAll(Caller.SYSTEM, new Errors.Filter(id, null, null));
      assertThat(north.load(id).state()).isEqualTo(WAITING);
      assertThat(north.errorsOf(id))
          .filteredOn(error -> error.state() == OPEN)
          .map(error -> error.problems().get(0).cause())
          .contains("The user %s may not use the ship node %s.".formatted(north.name, nodeS));
    }
    assertThat(rig.stock(nodeS)).isEqualTo(Map.of("A", 5));
  }

  @Test
  void anEofCannotCarryAnAllowedLoadToAnotherShipNode() {
    rig.count(nodeS, PARTIAL, item("A", 5));
    north.limitTo(nodeN);

    north.send(
        message(group, nodeN, "", item("A", 0)),
        eof(group, COMPLETE + " ShipNode='" + nodeS + "'"));

    assertThat(north.load(group).state()).isEqualTo(WAITING);
    assertThat(rig.stock(nodeS)).isEqualTo(Map.of("A", 5));
  }

  @Test
  void ignoringARefusedMessageDoesNotLetItsEofThrough() {
    rig.count(nodeS, PARTIAL, item("A", 5));
    north.limitTo(nodeN);
    north.send(message(group, nodeS, COMPLETE, item("A", 0)), eof(group, COMPLETE));

    long refused =
        north.errorsOf(group).stream().mapToLong(ReprocessError.View::id).min().orElseThrow();
    rig.reprocessing.ignore(Caller.SYSTEM, refused);

    assertThat(north.load(group).state()).isEqualTo(FAILED);
    assertThat(rig.stock(nodeS)).isEqualTo(Map.of("A", 5));
  }

  @Test
  void aLoadThatBeganBeforeMessagesHadSendersTakesItsRestFromAValidatedUser() {
    rig.send(message(group, nodeN, PARTIAL, item("A", 1)));
    rig.database.run(
        tx -> tx.update("UPDATE inventory_load SET any_sender = TRUE WHERE group_id = ?", group));

    var envelope = new Envelope(rig.stamps.next(), true, null, null, "wms");
    rig.senders.receive(XmlBody.of(eof(group, "")), false, envelope);

    assertThat(rig.settled(group).state()).isEqualTo(APPLIED);
  }
}
