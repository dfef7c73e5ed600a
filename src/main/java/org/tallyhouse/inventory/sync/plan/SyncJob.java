package org.tallyhouse.inventory.sync.plan;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.store.StockState;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.CountTime;

/**
 * A load and the state of its node when its sync began.
 *
 * @param load a copy that is only read
 * @param stock every adjustment booked up to its time is settled; later ones race the sync
 * @param newer the applied counts that are newer than the load
 */
public record SyncJob(Load load, ShipNode node, StockState stock, List<AppliedCount> newer) {
  public CountTime time() {
    return load.countTime();
  }

  public @Nullable Scope scope() {
    return load.scope();
  }

  /** Adjustments booked after this can have been made at or after the load's time. */
  public Instant ledgerStart() {
    return time().countedAt().minus(1, ChronoUnit.MICROS);
  }
}
