package org.tallyhouse.inventory.sync;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transaction;

/**
 * Runs the loads that are ready: those of one ship node in turn, and different nodes side by side.
 */
@Service
public class Syncs {
  private static final Logger LOG = Logger.getLogger(Syncs.class.getName());
  private static final int THREADS = 8;

  /** How soon a sync that failed, or that a dead server left, is taken up again. */
  private static final Duration SWEEP = Duration.ofSeconds(3);

  private final Database database;
  private final Workers workers;
  private final Leases leases;
  private final SyncLoadedInventory sync;
  private final Executor pool;

  /** The nodes that are queued or running, and whether each was woken again since it began. */
  private final Map<String, Boolean> busy = new ConcurrentHashMap<>();

  private final Set<String> failing = ConcurrentHashMap.newKeySet();

  @Inject
  public Syncs(Database database, Workers workers, Leases leases, SyncLoadedInventory sync) {
    this.database = database;
    this.workers = workers;
    this.leases = leases;
    this.sync = sync;
    this.pool = workers.pool("sync", THREADS);
  }

  public void start(@Observes Starting event) {
    workers.every(
        "sync-sweep", SWEEP, () -> database.get(LoadTable::nodesToSync).forEach(this::wake));
  }

  /** Has a load synced once the transaction that made it SYNCING has committed. */
  public void schedule(Transaction tx, Load load) {
    String shipNode = requireNonNull(load.options().shipNode());
    tx.afterCommit(() -> wake(shipNode));
  }

  private void wake(String shipNode) {
    if (!busy.merge(shipNode, false, (before, given) -> true)) {
      pool.execute(() -> database.inSuccession(() -> run(shipNode)));
    }
  }

  private void run(String shipNode) {
    try {
      syncAll(shipNode);
      failing.remove(shipNode);
    } catch (Workers.Stopped e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      if (failing.add(shipNode)) {
        LOG.log(
            Level.WARNING,
            "The sync of ship node " + shipNode + " was cut short, and will be tried again: " + e,
            e);
      }
      explain(shipNode, e);
    } finally {
      if (Boolean.TRUE.equals(busy.remove(shipNode)) && !failing.contains(shipNode)) {
        wake(shipNode);
      }
    }
  }

  /** Shows on the load why it is not getting on, unless the cause is that the database is away. */
  private void explain(String shipNode, Exception failure) {
    if (!(failure instanceof DatabaseFailure cause && cause.isOutage())) {
      String reason = "Its sync failed, and is being tried again: " + failure;
      next(shipNode)
          .ifPresent(
              id ->
                  database.run(
                      tx -> {
                        Load load = LoadTable.lock(tx, id);
                        if (load.state() == LoadState.SYNCING) {
                          load.moveTo(LoadState.SYNCING, reason);
                        }
                      }));
    }
  }

  private void syncAll(String shipNode) throws IOException {
    if (next(shipNode).isEmpty()) {
      return;
    }
    Optional<Leases.Lease> taken = leases.acquire("stock sync " + shipNode);
    if (taken.isPresent()) {
      try (Leases.Lease lease = taken.get()) {
        for (Optional<Long> id = next(shipNode); id.isPresent(); id = next(shipNode)) {
          sync.sync(id.get(), lease);
        }
      }
    }
  }

  private Optional<Long> next(String shipNode) {
    return database.get(tx -> LoadTable.inState(tx, LoadState.SYNCING, shipNode)).stream()
        .findFirst();
  }
}
