package org.tallyhouse.inventory.sync.diff;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.StagedMessageTable;
import org.tallyhouse.inventory.load.Tally;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.replay.EffectTable;
import org.tallyhouse.inventory.stock.store.SupplyTable;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.CountTime;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.inventory.sync.plan.LoadStatistics;
import org.tallyhouse.inventory.sync.plan.RecentAdjustments;
import org.tallyhouse.inventory.sync.plan.SyncJob;
import org.tallyhouse.inventory.sync.plan.SyncPlan;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseSession;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;

/** Reads a diff's input from the database, in the order that {@link DiffInput} describes. */
final class DiffInputReader {
  /** Looking up one supply costs about as much as scanning this many. */
  private static final int LOOKUP_COST = 30;

  private static final int MAX_LOOKUPS = 100_000;
  private static final int MAX_LOOKUP_BYTES = 16 << 20;

  /**
   * Up to this many items, it is quicker to read the history of each than all of the node's recent
   * history.
   */
  private static final int FEW_ITEMS = 1000;

  private final DatabaseSession session;
  private final Workers workers;
  private final SyncPlan plan;
  private final SyncJob job;
  private final LoadStatistics statistics;
  private final long guardMinimum;

  /**
   * The newer complete counts that cover all supply types. Nothing that happened to their
   * organizations before them has any effect today.
   */
  private final List<AppliedCount> fullRecounts;

  /**
   * The items of a small partial load, which are looked up one by one. Null if it is quicker, or
   * necessary, to scan the whole node.
   */
  private @Nullable Set<String> itemsToLookUp;

  /** An upper bound on how many supplies the load sets to zero. */
  private long possibleZeros;

  DiffInputReader(DatabaseSession session, Workers workers, SyncPlan plan, long guardMinimum) {
    this.session = session;
    this.workers = workers;
    this.plan = plan;
    this.job = plan.job();
    this.fullRecounts =
        job.newer().stream()
            .filter(count -> count.complete() && count.scope().supplyTypes().isEmpty())
            .toList();
    this.statistics = plan.statistics();
    this.guardMinimum = guardMinimum;
    Tally staged = job.load().received().tally();
    long listed = Math.max(staged.supplies(), staged.items());
    if (job.scope() == null
        && listed <= MAX_LOOKUPS
        && staged.bytes() <= MAX_LOOKUP_BYTES
        && listed * LOOKUP_COST < job.stock().supplies()) {
      itemsToLookUp = new TreeSet<>();
    }
  }

  void read(Consumer<DiffInput> inputs) {
    readListed(inputs);
    session.once(tx -> {
      readRecentAdjustments(tx);
      readLaterCounts(tx, inputs);
      readLaterAdjustments(tx, inputs);
      readStored(tx, inputs);
      // Adjustments go on during the scan, which may or may not have seen each of them, so
      // their
      // items must be replayed. This comes last, because by now every adjustment that the scan
      // saw has been committed.
      LedgerTable.forEach(
          tx,
          job.node(),
          job.stock().lastBookedAt(),
          LedgerTable.END,
          booking -> inputs.accept(DiffInput.uncertain(booking.key().itemId())));
      return true;
    });
  }

  private void readListed(Consumer<DiffInput> inputs) {
    Load load = job.load();
    Set<String> ignoredItems =
        load.received().tally().ignored() == 0
            ? Set.of()
            : session.get(tx -> StagedMessageTable.ignoredItems(tx, load));
    int message = 0;
    for (String after = ""; after != null; ) {
      Page<StagedMessageTable.Row> page = rowsAfter(after);
      for (StagedMessageTable.Row row : page.items()) {
        if (row.kind() != StagedMessageTable.Kind.EOF) {
          statistics.noteMessage(StagedMessageTable.sequence(row.key()));
        }
        if (row.kind() == StagedMessageTable.Kind.ITEMS) {
          int number = message++;
          ItemBlock.forEachPiece(
              row.content(), (item, isFirst) -> list(item, isFirst, number, ignoredItems, inputs));
        }
      }
      after = page.next();
    }
  }

  private Page<StagedMessageTable.Row> rowsAfter(String key) {
    workers.checkRunning();
    return session.get(tx -> StagedMessageTable.after(tx, job.load(), key));
  }

  private void list(
      ItemBlock.Item item,
      boolean isFirstPiece,
      int message,
      Set<String> ignoredItems,
      Consumer<DiffInput> inputs) {
    if (isFirstPiece && job.load().hasCompleteItems()) {
      note(DiffInput.of(DiffInput.Kind.LISTED_ITEM, Supply.none(item.key().wholeItem())), inputs);
    }
    for (Supply supply : item.supplies()) {
      if (ignoredItems.isEmpty() || !ignoredItems.contains(supply.key().itemId())) {
        note(new DiffInput(DiffInput.Kind.LISTED, supply.key().id(), supply, message), inputs);
        possibleZeros += supply.quantity() <= 0 ? 1 : 0;
      }
    }
  }

  private void note(DiffInput listed, Consumer<DiffInput> inputs) {
    inputs.accept(listed);
    statistics.noteContent(listed.id(), listed.supply());
    if (itemsToLookUp != null) {
      itemsToLookUp.add(listed.supply().key().itemId());
    }
  }

  private @Nullable Set<String> fewItems() {
    return itemsToLookUp != null && itemsToLookUp.size() <= FEW_ITEMS ? itemsToLookUp : null;
  }

  /** Reads the adjustments by which the guard can tell that an undated load is an old count. */
  private void readRecentAdjustments(Transaction tx) {
    Load load = job.load();
    if (!load.options().hasGivenSnapshot() && load.isToBeApplied() && !load.isGuardOverridden()) {
      statistics.setRecent(RecentAdjustments.read(tx, job, statistics.contentHash(), fewItems()));
    }
  }

  private void readLaterCounts(Transaction tx, Consumer<DiffInput> inputs) {
    Set<String> few = fewItems();
    if (few != null && !job.newer().isEmpty()) {
      few.forEach(itemId -> inputs.accept(DiffInput.uncertain(itemId)));
      return;
    }
    for (AppliedCount count : job.newer()) {
      DifferenceTable.forEach(
          tx,
          count.loadId(),
          difference -> {
            SupplyKey key = difference.key();
            if (!isRecounted(key, count.time())) {
              inputs.accept(DiffInput.changed(key, difference.change()));
              if (!difference.stored()
                  || !difference.availability().equals(difference.heldAvailability())) {
                inputs.accept(DiffInput.uncertain(key.itemId()));
              }
            }
          });
    }
  }

  /** Whether a full recount has made it irrelevant what happened to a supply at a time. */
  private boolean isRecounted(SupplyKey key, CountTime time) {
    return fullRecounts.stream()
        .anyMatch(count -> !time.isAfter(count.time()) && count.hasInScope(key));
  }

  private void readLaterAdjustments(Transaction tx, Consumer<DiffInput> inputs) {
    LedgerTable.forEach(
        tx,
        job.node(),
        job.ledgerStart(),
        job.stock().lastBookedAt(),
        booking -> {
          if (booking.isAfter(job.time())) {
            plan.noteAdjusted(booking.key());
            inputs.accept(DiffInput.changed(booking.key(), booking.change()));
          }
        });
    EffectTable.forEachItem(
        tx,
        job.node(),
        job.time().countedAt(),
        itemId -> inputs.accept(DiffInput.uncertain(itemId)));
  }

  private void readStored(Transaction tx, Consumer<DiffInput> inputs) {
    Consumer<Supply> stored =
        supply -> {
          workers.checkRunning();
          inputs.accept(DiffInput.of(DiffInput.Kind.STORED, supply));
        };
    Set<String> items = itemsToLookUp;
    if (items == null || guardNeedsWholeNode()) {
      SupplyTable.scan(tx, job.node(), stored);
      return;
    }
    // With CompleteItems, the load may also zero any supply that its items have in stock.
    boolean completeItems = job.load().hasCompleteItems();
    SupplyTable.forEachOfItems(
        tx,
        job.node(),
        items,
        stored.andThen(supply -> possibleZeros += completeItems && supply.quantity() != 0 ? 1 : 0));
    if (guardNeedsWholeNode()) {
      Set<String> alreadyRead = new HashSet<>(items);
      SupplyTable.scan(
          tx,
          job.node(),
          supply -> {
            if (!alreadyRead.contains(supply.key().itemId())) {
              stored.accept(supply);
            }
          });
    }
  }

  /** The guard judges many zeros, or a huge quantity, against all that the node has. */
  private boolean guardNeedsWholeNode() {
    return possibleZeros >= guardMinimum || statistics.hugeListed() != null;
  }
}
