package org.tallyhouse.inventory.sync;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.AppliedCount;
import org.tallyhouse.inventory.CountTime;
import org.tallyhouse.inventory.NodeStock;
import org.tallyhouse.inventory.Scope;
import org.tallyhouse.inventory.ShipNode;
import org.tallyhouse.inventory.load.Load;

/**
 * A load and the state of its node when its sync began.
 *
 * @param load a copy that is only read
 * @param stock every adjustment booked up to its time is settled; later ones race the sync
 * @param newer the applied counts that are newer than the load
 */
record SyncJob(Load load, ShipNode node, NodeStock.State stock, List<AppliedCount> newer) {
  CountTime time() {
    return load.countTime();
  }

  @Nullable Scope scope() {
    return load.scope();
  }

  /** Adjustments booked after this can have been made at or after the load's time. */
  Instant ledgerStart() {
    return time().countedAt().minus(1, ChronoUnit.MICROS);
  }
}
