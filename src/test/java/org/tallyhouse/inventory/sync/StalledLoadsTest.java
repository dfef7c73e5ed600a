package org.tallyhouse.inventory.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.InventoryRig.soon;
import static org.tallyhouse.inventory.InventoryRig.unique;
import static org.tallyhouse.inventory.StockXml.COMPLETE;
import static org.tallyhouse.inventory.StockXml.PARTIAL;
import static org.tallyhouse.inventory.StockXml.eof;
import static org.tallyhouse.inventory.StockXml.item;
import static org.tallyhouse.inventory.StockXml.message;
import static org.tallyhouse.inventory.TestNode.takenAt;
import static org.tallyhouse.inventory.load.LoadState.RECEIVING;
import static org.tallyhouse.inventory.load.LoadState.SUPERSEDED;
import static org.tallyhouse.inventory.load.LoadState.WAITING;

import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.reprocess.ReprocessError;

class StalledLoadsTest {
  private final InventoryRig rig = InventoryRig.shared();
  private final String node = unique("N");

  private String waiting(String attributes, String... messages) {
    String group = unique("G");
    for (String items : messages) {
      rig.send(message(group, node, attributes, items));
    }
    rig.send(eof(group, ""));
    return group;
  }

  private void awaitSuperseded(String group) {
    soon().until(() -> rig.load(group).state() == SUPERSEDED);
  }

  @Test
  void onlyACompleteCountWithALaterTimeEndsAWaitingLoad() {
    String later = waiting(COMPLETE + takenAt(30), item("A", "x"));
    String older = waiting(COMPLETE + takenAt(10), item("A", "x"));

    rig.count(node, PARTIAL + takenAt(40), item("A", 2));
    rig.count(node, COMPLETE + takenAt(20), item("A", 1));

    awaitSuperseded(older);
    assertThat(rig.errorsOf(older))
        .map(ReprocessError.View::state)
        .containsExactly(ReprocessError.State.IGNORED, ReprocessError.State.IGNORED);
    assertThat(rig.load(later).state()).isEqualTo(WAITING);
    assertThat(rig.stock(node)).isEqualTo(Map.of("A", 2));
  }

  @Test
  void aCountWithAScopeEndsOnlyTheLoadsThatLieWithinIt() {
    String scoped = COMPLETE + " SupplyTypes='ONHAND'";
    String inTransit = "SupplyType='intransit'";
    String wider = waiting(COMPLETE + takenAt(1), item("A", "x"));
    String stagedOutside = waiting(scoped + takenAt(2), item("A", "x"), item("B", 1, inTransit));
    String parkedOutside = waiting(scoped + takenAt(3), item("A", "x", inTransit));
    String partial = waiting(PARTIAL + takenAt(4), item("A", "x"));
    String within = waiting(scoped + takenAt(5), item("A", "x"), item("B", 1));

    rig.count(node, scoped + takenAt(20), item("A", 1));

    awaitSuperseded(partial);
    awaitSuperseded(within);
    assertThat(Stream.of(wider, stagedOutside, parkedOutside).map(group -> rig.load(group).state()))
        .containsOnly(WAITING);
  }

  @Test
  void aLoadThatIsStillArrivingEndsOnlyOnceItIsOverdue() {
    String group = unique("G");
    rig.send(message(group, node, COMPLETE + takenAt(1), item("A", 9)));
    String witness = waiting(COMPLETE + takenAt(2), item("A", "x"));
    rig.count(node, COMPLETE + takenAt(20), item("A", 1));
    awaitSuperseded(witness);
    assertThat(rig.load(group).state()).isEqualTo(RECEIVING);

    rig.database.run(tx ->
        tx.update(
            "UPDATE inventory_load SET last_message_at = ? WHERE group_id = ?",
            rig.clock.instant().minus(Duration.ofHours(1)),
            group));

    awaitSuperseded(group);
    assertThat(rig.load(group).reason()).contains("newer complete count");
  }
}
