package org.tallyhouse.inventory.sync.diff;

import static java.util.Objects.requireNonNullElseGet;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyId;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.Coverage;
import org.tallyhouse.inventory.sync.plan.HashFilter;
import org.tallyhouse.inventory.sync.plan.InvalidLoad;
import org.tallyhouse.inventory.sync.plan.LoadStatistics;
import org.tallyhouse.inventory.sync.plan.SyncPlan;
import org.tallyhouse.platform.packing.PackedHashTable;

/**
 * Compares a load with the stock as it was at the load's time, and adds the differences to a plan.
 * An instance handles one partition of the node's items.
 *
 * <p>The stock at that time is the stored one less all later changes. For some items that
 * subtraction is not enough, for example if they have a provisional supply. The plan then gets
 * everything that the load lists for the item, and a replay works out the result.
 */
final class SnapshotDiff implements Consumer<List<DiffInput>> {
  /**
   * By how much a partition may outgrow its expected size. All supplies of an item are in one
   * partition, so only a huge item can cause that.
   */
  private static final int MAX_SUPPLIES_OF_ITEM = 1_000_000;

  /** The same in bytes of keys. */
  static final long MAX_BYTES_OF_ITEM = 96 << 20;

  private final SyncPlan plan;
  private final LoadStatistics statistics;
  private final CountedSupplies counted;
  private final long maxEntries;
  private final long maxBytes;

  /** A load that is in force may have changed stock already, so it has to be finished. */
  private final boolean mayRefuse;

  /**
   * The order lines that have a supply which the load does not cover. If the load lists another
   * delivery of such a line, that delivery replaces the supply, which takes a replay.
   */
  private final HashFilter unlistedLines = new HashFilter();

  private @Nullable SupplyKey lastUncertain;

  SnapshotDiff(SyncPlan plan, int expectedEntries, long expectedBytes) {
    this.maxBytes = expectedBytes + MAX_BYTES_OF_ITEM;
    this.plan = plan;
    this.statistics = plan.statistics();
    this.counted = new CountedSupplies(expectedEntries);
    this.maxEntries = (long) expectedEntries + MAX_SUPPLIES_OF_ITEM;
    this.mayRefuse = !plan.job().load().progress().isInForce();
  }

  @Override
  public void accept(List<DiffInput> inputs) {
    counted.prefetch(inputs);
    inputs.forEach(this::take);
  }

  private void take(DiffInput input) {
    SupplyId id = input.id();
    Supply supply = input.supply();
    switch (input.kind()) {
      case LISTED -> takeListed(id, supply, input.message());
      case LISTED_ITEM -> takeListedItem(id, supply.key());
      case CHANGED -> takeLaterChange(id, supply);
      case STORED -> takeStored(id, supply);
      case UNCERTAIN -> replayWhole(supply.key(), plan.job().scope() != null);
    }
  }

  private void takeListed(SupplyId id, Supply supply, int message) {
    LoadStatistics.SupplyGroup group = statistics.noteListed(supply);
    int entry = counted.findOrAdd(id, supply.key());
    if (counted.has(entry, CountedSupplies.LISTED)) {
      statistics.noteSummed(supply.key(), !counted.wasLastListedBy(entry, message));
    } else if (!group.inScope) {
      counted.setFlags(entry, CountedSupplies.OUT_OF_SCOPE);
      plan.noteListedOutOfScope();
    }
    if (!Quantities.fits(counted.count(entry, supply, message))) {
      throw new InvalidLoad(
          "The quantities of " + supply.key() + " add up to more than 12 digits.");
    }
    if (counted.size() > maxEntries && mayRefuse) {
      throw new InvalidLoad("It lists over " + MAX_SUPPLIES_OF_ITEM + " supplies of one item.");
    }
    if (counted.detailBytes() > maxBytes && mayRefuse) {
      throw new InvalidLoad(
          "The supplies that it lists of one item have over 96 MB of attributes.");
    }
  }

  private void takeListedItem(SupplyId id, SupplyKey item) {
    int entry = counted.findOrAdd(id, item);
    if (!counted.has(entry, CountedSupplies.WHOLE_ITEM)) {
      counted.setFlags(entry, CountedSupplies.WHOLE_ITEM | CountedSupplies.OUT_OF_SCOPE);
      statistics.noteListedItem(item);
      plan.noteListedOutOfScope();
    }
  }

  private void takeLaterChange(SupplyId id, Supply change) {
    LoadStatistics.SupplyGroup group = statistics.group(change.key());
    if (covers(counted.find(id), group, change.key())) {
      counted.addLaterChange(counted.findOrAdd(id, change.key()), change.quantity());
    } else {
      noteUncovered(group, change.key());
    }
  }

  private void takeStored(SupplyId id, Supply held) {
    SupplyKey key = held.key();
    int entry = counted.find(id);
    LoadStatistics.SupplyGroup group = statistics.noteStored(held);
    boolean covered = covers(entry, group, key);
    if (entry != PackedHashTable.ABSENT) {
      counted.setFlags(entry, CountedSupplies.STORED);
    }
    if (held.provisional() != null && (covered || group.listed > 0)) {
      replayWhole(key, covered);
    }
    if (covered) {
      compare(id, entry, group, key, held);
    } else if (held.quantity() != 0) {
      noteUncovered(group, key);
    }
  }

  /** Whether the load sets a supply: to what it lists, or else to zero. */
  private boolean covers(int entry, LoadStatistics.SupplyGroup group, SupplyKey key) {
    return group.inScope
        || counted.has(entry, CountedSupplies.LISTED)
        || (group.itemsInScope
            && counted.has(counted.find(key.wholeItem().id()), CountedSupplies.WHOLE_ITEM));
  }

  private void noteUncovered(LoadStatistics.SupplyGroup group, SupplyKey key) {
    SupplyKey line = group.listsOrderLines ? key.orderLine() : null;
    if (line != null) {
      unlistedLines.add(line.id().hashCode());
    }
  }

  /**
   * Marks an item to be replayed from everything that the load lists for it.
   *
   * @param evenIfUnlisted whether the load can change the item even if it lists none of its
   *     supplies. The plan then gets an entry for the item itself, so that the replay takes place.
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
      SupplyId id,
      int entry,
      LoadStatistics.SupplyGroup group,
      SupplyKey key,
      @Nullable Supply held) {
    Difference difference =
        Difference.between(key, held, counted.listed(entry, key), counted.laterChange(entry));
    boolean isNew = held == null && difference.listed();
    if (!group.recounted) {
      statistics.noteCompared(id, group, held, difference);
      if (difference.changes() && !Quantities.fits(difference.quantity()) && mayRefuse) {
        throw new InvalidLoad(
            "With the adjustments made since, " + key + " would have more than 12 digits.");
      }
    }
    // If a newer complete count covers the supply, this load cannot change its quantity. A new
    // supply still matters, since later adjustments choose among the item's units and classes.
    if (isNew || (difference.changes() && !group.recounted)) {
      plan.add(difference);
    }
  }

  /**
   * Ends the diff after its last input. It compares the supplies that have no row yet, and adds to
   * the plan what the load lists for the items that are to be replayed.
   */
  void finish() {
    counted
        .entries(0, CountedSupplies.STORED | CountedSupplies.WHOLE_ITEM)
        .forEach(entry -> {
          SupplyKey key = counted.key(entry);
          compare(counted.id(entry), entry, statistics.group(key), key, null);
        });
    if (!unlistedLines.isEmpty()) {
      counted
          .entries(CountedSupplies.LISTED, 0)
          .mapToObj(counted::key)
          .forEach(this::replayIfLineHasUnlistedDeliveries);
    }
    if (!plan.wholeItems().isEmpty()) {
      IntStream.concat(
              counted.entries(CountedSupplies.LISTED, 0),
              counted.entries(CountedSupplies.WHOLE_ITEM, 0))
          .forEach(entry -> {
            SupplyKey key = counted.key(entry);
            if (plan.wholeItems().mayContain(key.itemHash())) {
              plan.add(Difference.ofWholeItem(key, counted.listed(entry, key)));
            }
          });
    }
  }

  private void replayIfLineHasUnlistedDeliveries(SupplyKey key) {
    SupplyKey line = key.orderLine();
    if (line != null && unlistedLines.mayContain(line.id().hashCode())) {
      replayWhole(key, false);
    }
  }

  /** Hands over the ids that the load lists outside its scope, a bucket at a time. */
  void forEachBucket(int partition, BiConsumer<Integer, List<SupplyId>> consumer) {
    Coverage.Layout layout = plan.asCount().coverage();
    IntStream.@Nullable Builder[] buckets =
        new IntStream.Builder[layout.partitions() * layout.buckets()];
    counted
        .entries(CountedSupplies.OUT_OF_SCOPE, 0)
        .forEach(entry -> {
          int bucket = layout.bucket(partition, counted.id(entry));
          buckets[bucket] = requireNonNullElseGet(buckets[bucket], IntStream::builder).add(entry);
        });
    for (int bucket = 0; bucket < buckets.length; bucket++) {
      IntStream.Builder entries = buckets[bucket];
      if (entries != null) {
        consumer.accept(bucket, entries.build().mapToObj(counted::id).toList());
      }
    }
  }
}
