package org.tallyhouse.inventory.intake.receive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tallyhouse.inventory.StockXml.item;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.InventoryRig;
import org.tallyhouse.inventory.StockXml;
import org.tallyhouse.inventory.intake.message.MessageReader;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.xml.XmlBody;

/** A load that another feature has withdrawn never changes stock, in whatever state it was. */
@Tag("database")
class ServiceLoadsTest {
  private static final String REASON = "Its import was stopped.";

  private final InventoryRig rig = InventoryRig.shared();
  private final String node = InventoryRig.unique("N");
  private final String groupId = InventoryRig.unique("G");
  private final ServiceLoads.Group group =
      new ServiceLoads.Group(groupId, node, Instant.now(), null, false, "erp");

  private void stage(Transaction tx, int sequence, int from, int to) {
    XmlBody xml = XmlBody.of(StockXml.message(groupId, node, "", StockXml.items(from, to, 1)));
    List<Supply> supplies =
        ItemBlock.read(MessageReader.read(xml, false).items().bytes()).stream()
            .flatMap(item -> item.supplies().stream())
            .toList();
    rig.serviceLoads.stage(tx, group, sequence, supplies);
  }

  private boolean withdraw(Transaction tx) {
    return rig.serviceLoads.withdraw(tx, groupId, REASON, Caller.SYSTEM);
  }

  private void assertCancelled() {
    assertThat(rig.settled(groupId))
        .extracting(LoadView::state, LoadView::reason)
        .containsExactly(LoadState.CANCELLED, REASON);
    assertThat(rig.stock(node)).isEmpty();
  }

  @Test
  void halfSentLoadIsCancelledAndItsRestIsNotParked() {
    rig.database.run(tx -> stage(tx, 1, 0, 3));

    assertThat(rig.database.get(this::withdraw)).isTrue();
    rig.database.run(tx -> stage(tx, 2, 3, 6));
    rig.database.run(tx -> rig.serviceLoads.end(tx, group, 2));

    assertCancelled();
    assertThat(rig.errorsOf(groupId)).isEmpty();
  }

  @Test
  void loadThatWaitsForItsSyncIsCancelled() {
    rig.database.run(tx -> {
      stage(tx, 1, 0, 3);
      rig.serviceLoads.end(tx, group, 1);
      assertThat(withdraw(tx)).isTrue();
    });

    assertCancelled();
  }

  /** The withdrawal races the sync. Whichever wins, its answer must be true. */
  @Test
  void loadThatIsBeingComparedIsCancelledOrReportedAsApplied() {
    IntStream.range(0, 10)
        .forEach(i -> rig.database.run(tx -> stage(tx, i + 1, i * 2000, (i + 1) * 2000)));
    rig.database.run(tx -> rig.serviceLoads.end(tx, group, 10));
    InventoryRig.soon().until(() -> rig.load(groupId).syncStartedAt() != null);

    if (rig.database.get(this::withdraw)) {
      assertCancelled();
    } else {
      assertThat(rig.settled(groupId).state()).isEqualTo(LoadState.APPLIED);
    }
  }

  @Test
  void appliedLoadStaysApplied() {
    rig.database.run(tx -> stage(tx, 1, 0, 3));
    rig.database.run(tx -> rig.serviceLoads.end(tx, group, 1));
    rig.settled(groupId);

    assertThat(rig.database.get(this::withdraw)).isFalse();
    assertThat(rig.load(groupId).state()).isEqualTo(LoadState.APPLIED);
  }
}
