package org.tallyhouse.inventory.sync;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.message.ScopeSearch;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadLifecycle;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.AppliedCountTable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Transactions;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.reprocess.ParkedMessages;

/**
 * Ends the WAITING and overdue loads that could set no quantity any more, because a complete count
 * with a later time covers all of them. Their open errors are ignored with them.
 */
@Service
public class StalledLoads {
  /** A load as it stood, and a count that did not cover it. */
  private record Comparison(long loadId, Instant lastMessageAt, long countId) {}

  private final Loads loads;
  private final LoadLifecycle lifecycle;
  private final ParkedMessages parked;

  /** Saves each sweep from reading all messages of such a load again. */
  private final Cache<Comparison, Boolean> uncovered =
      Caffeine.newBuilder().maximumSize(10_000).build();

  @Inject
  public StalledLoads(Loads loads, LoadLifecycle lifecycle, ParkedMessages parked) {
    this.loads = loads;
    this.lifecycle = lifecycle;
    this.parked = parked;
  }

  /** Supersedes the stalled loads of a ship node, or with null those of all. */
  void supersede(Transactions database, @Nullable String shipNode) {
    for (long id : database.get(tx -> LoadTable.stalled(tx, shipNode, loads.overdueBefore()))) {
      database.get(tx -> tx.find(Load.class, id)).ifPresent(load -> supersede(database, load));
    }
  }

  private void supersede(Transactions database, Load load) {
    for (AppliedCount newer : database.get(tx -> newerCompleteCounts(tx, load))) {
      var comparison = new Comparison(load.id(), load.received().lastMessageAt(), newer.loadId());
      if (uncovered.getIfPresent(comparison) == null && covers(database, newer.scope(), load)) {
        database.run(tx -> endIfUnchanged(tx, load, newer));
        return;
      }
      uncovered.put(comparison, true);
    }
  }

  private static List<AppliedCount> newerCompleteCounts(Transaction tx, Load load) {
    return ShipNodeTable.find(tx, requireNonNull(load.options().shipNode())).stream()
        .flatMap(node -> AppliedCountTable.after(tx, node, load.countTime()).stream())
        .filter(AppliedCount::complete)
        .toList();
  }

  private boolean covers(Transactions database, Scope scope, Load load) {
    if (scope.covers(Scope.ALL)) {
      return true;
    }
    // Only a load's own scope tells what it would set to zero, and what it has yet to send.
    boolean listsAll = load.received().hasAll() && load.scope() == null && !load.hasCompleteItems();
    return (listsAll || database.get(tx -> scope.covers(ownScope(tx, load))))
        && coversParked(database, scope, load)
        && coversStaged(database, scope, load);
  }

  private static Scope ownScope(Transaction tx, Load load) {
    String shipNode = requireNonNull(load.options().shipNode());
    return load.options().scopeAt(ShipNodeTable.find(tx, shipNode).orElseThrow());
  }

  private boolean coversParked(Transactions database, Scope scope, Load load) {
    Long eof = load.received().eofErrorId();
    return database.get(tx -> lifecycle.openErrors(tx, load)).stream()
        .filter(id -> !id.equals(eof))
        .allMatch(id -> database.get(tx -> scope.covers(ScopeSearch.of(parked.body(tx, id)))));
  }

  private static boolean coversStaged(Transactions database, Scope scope, Load load) {
    AtomicBoolean outside = new AtomicBoolean();
    String next = "";
    while (next != null && !outside.get()) {
      String after = next;
      Page<StagedMessageTable.Row> page =
          database.get(tx -> StagedMessageTable.after(tx, load, after));
      for (StagedMessageTable.Row row : page.items()) {
        if (row.kind() == StagedMessageTable.Kind.ITEMS) {
          ItemBlock.forEachPiece(
              row.content(),
              (item, _) -> {
                if (!item.supplies().stream().allMatch(supply -> scope.covers(supply.key()))) {
                  outside.set(true);
                }
              });
        }
      }
      next = page.next();
    }
    return !outside.get();
  }

  /** A load that has had a message since it was looked at is left to the next sweep. */
  private void endIfUnchanged(Transaction tx, Load seen, AppliedCount newer) {
    Load load = LoadTable.lock(tx, seen.id());
    boolean isStalled =
        load.state() == LoadState.WAITING
            || (load.state() == LoadState.RECEIVING
                && load.received().lastMessageAt().isBefore(loads.overdueBefore()));
    if (isStalled && load.received().lastMessageAt().equals(seen.received().lastMessageAt())) {
      lifecycle.finish(tx, load, LoadState.SUPERSEDED, SyncLoadedInventory.supersededBy(newer));
    }
  }
}
