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
 * @param load a detached copy, which must not be changed
 * @param stock every adjustment up to its booking time has been committed. Later ones run at the
 *     same time as the sync.
 * @param newer the applied counts that are newer than the load
 */
public record SyncJob(Load load, ShipNode node, StockState stock, List<AppliedCount> newer) {
  public CountTime time() {
    return load.countTime();
  }

  public @Nullable Scope scope() {
    return load.scope();
  }

  /**
   * The booking time after which to read the ledger. No adjustment is booked before the time that
   * it is dated, so earlier rows cannot be later than the load.
   */
  public Instant ledgerStart() {
    return time().countedAt().minus(1, ChronoUnit.MICROS);
  }
}
