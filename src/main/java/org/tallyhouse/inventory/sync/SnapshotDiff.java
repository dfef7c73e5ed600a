package org.tallyhouse.inventory.sync;

import static java.util.Objects.requireNonNullElseGet;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Difference;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyId;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.CoverageTable;

/**
 * Compares a load with the stock as it was at the load's time, for one partition of a node's items,
 * and adds to a plan. That stock is the stored one less all later changes. Where quantities alone
 * cannot show it, the plan gets all that the load lists for the item, and a replay decides.
 */
final class SnapshotDiff implements Consumer<List<Fact>> {
  /** An item cannot be split over partitions, so it has to fit into the memory beside them. */
  private static final int MAX_SUPPLIES_OF_ITEM = 1_000_000;

  private final Plan plan;
  private final Findings findings;
  private final CountTable table;
  private final long maxEntries;
  private final boolean mayRefuse;

  /** The order lines of supplies that the load does not list. It may list other deliveries. */
  private final HashFilter unlistedLines = new HashFilter();

  private @Nullable SupplyKey lastUncertain;

  SnapshotDiff(Plan plan, int expectedEntries) {
    this.plan = plan;
    this.findings = plan.findings();
    this.table = new CountTable(expectedEntries);
    this.maxEntries = (long) expectedEntries + MAX_SUPPLIES_OF_ITEM;
    this.mayRefuse = !plan.job().load().progress().isInForce();
  }

  @Override
  public void accept(List<Fact> facts) {
    table.fetchAhead(facts);
    facts.forEach(this::take);
  }

  private void take(Fact fact) {
    SupplyId id = fact.id();
    Supply supply = fact.supply();
    switch (fact.kind()) {
      case LISTED -> list(id, supply, fact.message());
      case LISTED_ITEM -> listItem(id, supply.key());
      case CHANGED -> change(id, supply);
      case HELD -> hold(id, supply);
      case UNCERTAIN -> replayWhole(supply.key(), plan.job().scope() != null);
    }
  }

  private void list(SupplyId id, Supply supply, int message) {
    Findings.Shelf shelf = findings.noteListed(supply);
    int entry = table.findOrAdd(id, supply.key());
    if (table.is(entry, CountTable.LISTED)) {
      findings.noteSummed(supply.key(), !table.isFrom(entry, message));
    } else if (!shelf.inScope) {
      table.mark(entry, CountTable.OUT_OF_SCOPE);
      plan.noteListedOutOfScope();
    }
    if (!Quantities.fits(table.count(entry, supply, message))) {
      throw new UnfitLoad("The quantities of " + supply.key() + " add up to more than 12 digits.");
    }
    if (table.size() > maxEntries && mayRefuse) {
      throw new UnfitLoad("It lists over " + MAX_SUPPLIES_OF_ITEM + " supplies of one item.");
    }
  }

  private void listItem(SupplyId id, SupplyKey item) {
    int entry = table.findOrAdd(id, item);
    if (!table.is(entry, CountTable.WHOLE_ITEM)) {
      table.mark(entry, CountTable.WHOLE_ITEM | CountTable.OUT_OF_SCOPE);
      findings.noteListedItem(item);
      plan.noteListedOutOfScope();
    }
  }

  private void change(SupplyId id, Supply change) {
    Findings.Shelf shelf = findings.shelf(change.key());
    if (covers(table.find(id), shelf, change.key())) {
      table.adjust(table.findOrAdd(id, change.key()), change.quantity());
    } else {
      noteUncovered(shelf, change.key());
    }
  }

  private void hold(SupplyId id, Supply held) {
    SupplyKey key = held.key();
    int entry = table.find(id);
    Findings.Shelf shelf = findings.noteHeld(held);
    boolean covered = covers(entry, shelf, key);
    if (entry >= 0) {
      table.mark(entry, CountTable.HELD);
    }
    if (held.provisional() != null && (covered || shelf.listed > 0)) {
      replayWhole(key, covered);
    }
    if (covered) {
      compare(id, entry, shelf, key, held);
    } else if (held.quantity() != 0) {
      noteUncovered(shelf, key);
    }
  }

  private boolean covers(int entry, Findings.Shelf shelf, SupplyKey key) {
    return shelf.inScope
        || table.is(entry, CountTable.LISTED)
        || (shelf.itemsInScope
            && table.is(table.find(key.wholeItem().id()), CountTable.WHOLE_ITEM));
  }

  private void noteUncovered(Findings.Shelf shelf, SupplyKey key) {
    SupplyKey line = shelf.listsOrderLines ? key.orderLine() : null;
    if (line != null) {
      unlistedLines.add(line.id().hashCode());
    }
  }

  /**
   * Has an item replayed from all that the load lists for it.
   *
   * @param evenIfUnlisted whether the load bears on the item even if it lists none of it
   */
  private void replayWhole(SupplyKey key, boolean evenIfUnlisted) {
    plan.wholeItems().add(key.itemHash());
    SupplyKey item = SupplyKey.ofItem(key.itemId());
    if (evenIfUnlisted && !item.equals(lastUncertain)) {
      lastUncertain = item;
      plan.add(Difference.ofWholeItem(item, null));
    }
  }

  private void compare(
      SupplyId id, int entry, Findings.Shelf shelf, SupplyKey key, @Nullable Supply held) {
    Difference difference =
        Difference.between(key, held, table.listed(entry, key), table.added(entry));
    boolean isNew = held == null && difference.listed();
    if (!shelf.recounted) {
      findings.noteCompared(id, shelf, held, difference);
      if (difference.changes() && !Quantities.fits(difference.quantity()) && mayRefuse) {
        throw new UnfitLoad(
            "With the adjustments made since, " + key + " would have more than 12 digits.");
      }
    }
    // Under a newer complete count, only which supplies the item has can still matter.
    if (isNew || (difference.changes() && !shelf.recounted)) {
      plan.add(difference);
    }
  }

  /** After the last fact: compares the supplies that have no row, and adds the whole items. */
  void finish() {
    table
        .entries(0, CountTable.HELD | CountTable.WHOLE_ITEM)
        .forEach(
            entry -> {
              SupplyKey key = table.key(entry);
              compare(table.id(entry), entry, findings.shelf(key), key, null);
            });
    if (!unlistedLines.isEmpty()) {
      table
          .entries(CountTable.LISTED, 0)
          .mapToObj(table::key)
          .forEach(this::replayIfLineIsUnlistedToo);
    }
    if (!plan.wholeItems().isEmpty()) {
      IntStream.concat(table.entries(CountTable.LISTED, 0), table.entries(CountTable.WHOLE_ITEM, 0))
          .forEach(
              entry -> {
                SupplyKey key = table.key(entry);
                if (plan.wholeItems().mayContain(key.itemHash())) {
                  plan.add(Difference.ofWholeItem(key, table.listed(entry, key)));
                }
              });
    }
  }

  private void replayIfLineIsUnlistedToo(SupplyKey key) {
    SupplyKey line = key.orderLine();
    if (line != null && unlistedLines.mayContain(line.id().hashCode())) {
      replayWhole(key, false);
    }
  }

  /** Hands over the ids that the load lists outside its scope, a bucket at a time. */
  void forEachBucket(int partition, BiConsumer<Integer, List<SupplyId>> consumer) {
    CoverageTable.Layout layout = plan.asCount().coverage();
    IntStream.@Nullable Builder[] buckets =
        new IntStream.Builder[layout.partitions() * layout.buckets()];
    table
        .entries(CountTable.OUT_OF_SCOPE, 0)
        .forEach(
            entry -> {
              int bucket = layout.bucket(partition, table.id(entry));
              buckets[bucket] =
                  requireNonNullElseGet(buckets[bucket], IntStream::builder).add(entry);
            });
    for (int bucket = 0; bucket < buckets.length; bucket++) {
      IntStream.Builder entries = buckets[bucket];
      if (entries != null) {
        consumer.accept(bucket, entries.build().mapToObj(table::id).toList());
      }
    }
  }
}
