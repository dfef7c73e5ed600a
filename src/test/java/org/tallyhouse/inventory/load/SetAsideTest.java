package org.tallyhouse.inventory.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tallyhouse.inventory.InventoryRig.soon;
import static org.tallyhouse.inventory.InventoryRig.unique;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.item;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.crash.Crashes;
import org.tallyhouse.reprocess.ReprocessError;

/** What becomes of a sync, a file and a message on which the server has crashed three times. */
@Tag("database")
class SetAsideTest {
  private static final InventoryRig RIG = new InventoryRig(Map.of());
  private final String node = unique("N");
  private final String group = unique("G");

  @AfterAll
  static void close() {
    RIG.close();
  }

  private static long idOf(String groupId) {
    return RIG.database.get(tx -> LoadTable.find(tx, groupId)).orElseThrow().id();
  }

  private LoadView onceSetAside() {
    return soon().until(() -> RIG.load(group), LoadView::setAside);
  }

  private LoadView crashInSync() {
    RIG.send(StockXml.message(group, node, PARTIAL, item("A", 1) + item("B", 1)));
    Crashes.during(RIG.home, "the sync of load " + idOf(group), "0 differences", 3);
    RIG.send(StockXml.eof(group, "MessageCount='1'"));
    return onceSetAside();
  }

  @Test
  void laterLoadsPassASyncThatChangedNothingAndItCanBeResumed() {
    LoadView aside = crashInSync();
    assertThat(aside.state()).isEqualTo(LoadState.SYNCING);
    assertThat(aside.reason()).contains("crashed 3 times", "It has changed no stock.");
    assertThat(RIG.loads.countSetAside()).isPositive();
    assertThat(RIG.count(node, PARTIAL, item("A", 2)).state()).isEqualTo(LoadState.APPLIED);

    RIG.decisions.resume(Caller.SYSTEM, group);

    assertThat(RIG.settled(group))
        .extracting(LoadView::state, LoadView::setAside)
        .containsExactly(LoadState.APPLIED, false);
    assertThat(RIG.stock(node)).isEqualTo(Map.of("A", 2, "B", 1));
  }

  @Test
  void aSyncThatChangedNothingCanBeCancelled() {
    crashInSync();

    assertThat(RIG.decisions.cancel(Caller.SYSTEM, group, null))
        .extracting(LoadView::state, LoadView::setAside)
        .containsExactly(LoadState.CANCELLED, false);
    assertThat(RIG.stock(node)).isEmpty();
  }

  @Test
  void aLoadInForceHoldsUpItsNodesLoadsUntilItIsResumed() {
    crashInSync();
    RIG.database.run(tx -> RIG.lifecycle.putInForce(LoadTable.lock(tx, group).orElseThrow()));
    String later = unique("G");
    RIG.send(
        StockXml.message(later, node, PARTIAL, item("A", 2)),
        StockXml.eof(later, "MessageCount='1'"));

    assertThat(RIG.load(group).reason()).contains("later loads wait");
    assertThat(RIG.database.<Optional<LoadTable.Due>>get(tx -> LoadTable.nextToSync(tx, node)))
        .isEmpty();
    assertThatThrownBy(() -> RIG.decisions.cancel(Caller.SYSTEM, group, null))
        .isInstanceOf(Refusal.class);
    assertThat(RIG.count(unique("N"), PARTIAL, item("A", 5)).state()).isEqualTo(LoadState.APPLIED);
    RIG.decisions.resume(Caller.SYSTEM, group);

    assertThat(RIG.settled(later).state()).isEqualTo(LoadState.APPLIED);
    assertThat(RIG.load(group).state()).isEqualTo(LoadState.APPLIED);
    assertThat(RIG.stock(node)).isEqualTo(Map.of("A", 2, "B", 1));
  }

  @Test
  void aFileStaysInWorkUntilItIsResumed() throws IOException {
    long nextId = idOf(RIG.count(node, PARTIAL, item("A", 1)).groupId()) + 1;
    Crashes.during(RIG.home, "the file of load " + nextId, "0 messages", 3);
    byte[] file =
        StockXml.file(node, PARTIAL + " YantraMessageGroupID='" + group + "'", item("B", 3))
            .getBytes(UTF_8);
    RIG.uploads.upload(Caller.SYSTEM, "a.xml", new ByteArrayInputStream(file), file.length);

    assertThat(onceSetAside().messages()).isZero();
    assertThat(RIG.upload(StockXml.file(node, PARTIAL, item("C", 4))).state())
        .isEqualTo(LoadState.APPLIED);
    assertThat(RIG.load(group).messages()).isZero();
    RIG.decisions.resume(Caller.SYSTEM, group);

    assertThat(RIG.settled(group).state()).isEqualTo(LoadState.APPLIED);
    assertThat(RIG.stock(node)).isEqualTo(Map.of("A", 1, "B", 3, "C", 4));
  }

  @Test
  void aMessageIsParkedInItsLoadAndCanBeReprocessed() {
    Crashes.during(RIG.home, "the message ID:" + group, "", 3);
    RIG.deliver("ID:" + group, StockXml.message(group, node, PARTIAL, item("A", 1)));
    RIG.send(
        StockXml.message(group, node, PARTIAL, item("B", 2)),
        StockXml.eof(group, "MessageCount='2'"));

    assertThat(RIG.settled(group).state()).isEqualTo(LoadState.WAITING);
    ReprocessError.View parked =
        RIG.errorsOf(group).stream()
            .filter(error -> error.messageType().equals("Items"))
            .findFirst()
            .orElseThrow();
    assertThat(parked.problems())
        .singleElement()
        .extracting(Problem::cause)
        .asString()
        .contains("crashed 3 times");
    RIG.reprocessing.reprocess(Caller.SYSTEM, parked.id());

    assertThat(RIG.settled(group).state()).isEqualTo(LoadState.APPLIED);
    assertThat(RIG.stock(node)).isEqualTo(Map.of("A", 1, "B", 2));
  }
}
