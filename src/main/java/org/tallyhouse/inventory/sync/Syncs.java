package org.tallyhouse.inventory.sync;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.KeyedExecutor;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.crash.CrashGuard;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.DatabaseSession;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transactions;
import org.tallyhouse.platform.memory.MemoryBudget;

/**
 * Starts the syncs of loads that are ready. The loads of one ship node are synced one after
 * another, and those of different nodes side by side.
 */
@Service
public class Syncs {

  private static final int THREADS = 8;

  /** How soon a sync that failed, or that a dead server left, is taken up again. */
  private static final Duration SWEEP = Duration.ofSeconds(3);

  private final Database database;
  private final Workers workers;
  private final Leases leases;
  private final LoadLifecycle lifecycle;
  private final SyncLoadedInventory sync;
  private final KeyedExecutor byShipNode;
  private final CrashGuard crashes;
  private final StalledLoads stalled;

  @Inject
  public Syncs(
      Database database,
      Workers workers,
      Leases leases,
      LoadLifecycle lifecycle,
      SyncLoadedInventory sync,
      StalledLoads stalled,
      CrashGuard crashes) {
    this.stalled = stalled;
    this.crashes = crashes;
    this.database = database;
    this.workers = workers;
    this.leases = leases;
    this.lifecycle = lifecycle;
    this.sync = sync;
    this.byShipNode =
        workers.keyed(
            workers.pool("sync", THREADS),
            shipNode ->
                "The sync of ship node " + shipNode + " was cut short, and will be tried again");
  }

  public void start(@Observes Starting event) {
    lifecycle.onReadyToSync(
        shipNode -> byShipNode.executeUnlessWaiting(shipNode, () -> run(shipNode)));
    workers.every("sync-sweep", SWEEP, this::sweep);
    // A load may become WAITING or overdue only after the count that covers it has been applied.
    workers.every("stalled-loads", SWEEP, () -> stalled.supersede(database, null));
  }

  /**
   * Skips busy nodes, so that a sync that fails is not begun again before its reason can be seen.
   */
  private void sweep() {
    for (String shipNode : database.get(LoadTable::nodesToSync)) {
      byShipNode.executeIfIdle(shipNode, () -> run(shipNode));
    }
  }

  private void run(String shipNode) throws IOException {
    try {
      syncAll(shipNode);
    } catch (Workers.Stopped e) {
      throw e;
    } catch (IOException | RuntimeException | Error e) {
      try {
        explain(shipNode, e);
      } catch (RuntimeException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  /** Notes on the load why its sync makes no progress. During an outage nothing can be written. */
  private void explain(String shipNode, Throwable failure) {
    if (!(failure instanceof DatabaseFailure cause && cause.isKnownOutage())) {
      String reason = "Its sync failed, and is being tried again: " + failure;
      next(database, shipNode)
          .ifPresent(due ->
              database.run(tx -> {
                Load load = LoadTable.lock(tx, due.id());
                if (load.state() == LoadState.SYNCING) {
                  lifecycle.explainSync(load, reason);
                }
              }));
    }
  }

  private void syncAll(String shipNode) throws IOException {
    // A small load is some twenty short transactions, which a session makes noticeably quicker.
    try (DatabaseSession session = database.openSession()) {
      if (next(session, shipNode).isEmpty()) {
        return;
      }
      Optional<Leases.Lease> taken = leases.acquire("stock sync " + shipNode, session);
      if (taken.isPresent()) {
        try (Leases.Lease lease = taken.get()) {
          Optional<LoadTable.Due> load = next(session, shipNode);
          while (load.isPresent()) {
            syncOrSetAside(load.get(), lease);
            load = next(session, shipNode);
          }
        }
        stalled.supersede(session, shipNode);
      }
    }
  }

  private void syncOrSetAside(LoadTable.Due load, Leases.Lease lease) throws IOException {
    try (CrashGuard.Attempt attempt =
        crashes.begin(
            "the sync of load " + load.id(),
            load.applied() + " differences",
            MemoryBudget.BACKGROUND_PATIENCE)) {
      if (attempt.isGivenUp()) {
        lease.run(tx -> lifecycle.setAside(tx, LoadTable.lock(tx, load.id())));
      } else {
        sync.sync(load, lease);
      }
    }
  }

  private static Optional<LoadTable.Due> next(Transactions transactions, String shipNode) {
    return transactions.get(tx -> LoadTable.nextToSync(tx, shipNode));
  }
}
