package org.tallyhouse.inventory.sync;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.Quantities;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyId;
import org.tallyhouse.inventory.SupplyKey;
import org.tallyhouse.inventory.load.Difference;

/** Applies the time rule to facts about some share of a node's supplies, and adds to a plan. */
final class SnapshotDiff implements Consumer<List<Fact>> {
  private final Plan plan;
  private final Findings findings;
  private final CountTable table;
  private final boolean complete;

  SnapshotDiff(Plan plan, int expectedEntries) {
    this.plan = plan;
    this.findings = plan.findings();
    this.table = new CountTable(expectedEntries);
    this.complete = plan.job().scope() != null;
  }

  @Override
  public void accept(List<Fact> facts) {
    table.fetchAhead(facts);
    facts.forEach(this::take);
  }

  private void take(Fact fact) {
    SupplyId id = fact.id();
    switch (fact.kind()) {
      case LISTED -> list(id, requireNonNull(fact.supply()), fact.message());
      case RECOUNTED -> ifOfInterest(id, null, entry -> table.mark(entry, CountTable.RECOUNTED));
      case ADJUSTED -> {
        Supply change = requireNonNull(fact.supply());
        ifOfInterest(id, change.key(), entry -> table.adjust(entry, change.quantity()));
      }
      case HELD -> hold(table.find(id), requireNonNull(fact.supply()));
      case RACING -> race(table.find(id), requireNonNull(fact.supply()).key());
    }
  }

  private void list(SupplyId id, Supply supply, int message) {
    Findings.Shelf shelf = findings.noteListed(id, supply);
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
  }

  /** To a partial load, only the supplies that it lists are of interest. */
  private void ifOfInterest(SupplyId id, @Nullable SupplyKey key, IntConsumer action) {
    int entry = complete ? table.findOrAdd(id, key) : table.find(id);
    if (entry >= 0) {
      action.accept(entry);
    }
  }

  private void hold(int entry, Supply held) {
    Findings.Shelf shelf = findings.shelf(held.key());
    shelf.inStock += held.quantity() == 0 ? 0 : 1;
    if (entry >= 0) {
      table.mark(entry, CountTable.HELD);
    }
    compare(entry, shelf, held.key(), held);
  }

  private void race(int entry, SupplyKey key) {
    if (isNewestCount(entry, findings.shelf(key))) {
      plan.racing().put(key, Difference.between(key, null, table.listed(entry, key), 0));
    }
  }

  private boolean isNewestCount(int entry, Findings.Shelf shelf) {
    return (shelf.inScope || table.is(entry, CountTable.LISTED))
        && !(shelf.recounted || table.is(entry, CountTable.RECOUNTED));
  }

  private void compare(int entry, Findings.Shelf shelf, SupplyKey key, @Nullable Supply held) {
    if (isNewestCount(entry, shelf)) {
      Difference difference =
          Difference.between(key, held, table.listed(entry, key), table.added(entry));
      if (difference.changes()) {
        shelf.zeroed += difference.counted() == 0 && difference.held() != 0 ? 1 : 0;
        plan.differences().add(difference);
      }
    }
  }

  /** After the last fact: compares the supplies that have no row. */
  void finish() {
    table
        .entries(0, CountTable.HELD | CountTable.RECOUNTED)
        .forEach(
            entry -> {
              SupplyKey key = table.key(entry);
              compare(entry, findings.shelf(key), key, null);
            });
  }

  /** Hands over the ids that the load lists outside its scope, a bucket at a time. */
  void forEachBucket(BiConsumer<Integer, List<SupplyId>> consumer) {
    IntStream.@Nullable Builder[] buckets = new IntStream.Builder[plan.buckets()];
    table
        .entries(CountTable.OUT_OF_SCOPE, 0)
        .forEach(
            entry -> {
              int bucket = table.id(entry).share(buckets.length);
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
