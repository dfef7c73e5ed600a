package org.tallyhouse.inventory.sync;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.Scope;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyId;
import org.tallyhouse.inventory.SupplyKey;

/** What a diff learns of a load besides its differences. The guard judges by these. */
final class Findings {
  private static final int MAX_LISTED_SHELVES = 10_000;

  /** A node's supplies of one organization and supply type. */
  static final class Shelf {
    final String organization;
    final String supplyType;

    /** Whether the load covers it, listed or not. */
    final boolean inScope;

    /** Whether a newer complete count covers it. */
    final boolean recounted;

    long listed;
    long inStock;
    long zeroed;

    private Shelf(SupplyKey key, SyncJob job) {
      Scope scope = job.scope();
      organization = key.organization();
      supplyType = key.supplyType();
      inScope = scope != null && scope.covers(key);
      recounted = job.newer().stream().anyMatch(count -> count.hasInScope(key));
    }
  }

  private final SyncJob job;
  private final Map<String, Shelf> shelves = new HashMap<>();
  private final LongSummaryStatistics sequences = new LongSummaryStatistics();
  private int listedShelves;
  private boolean hasUnnumbered;
  private long summed;
  private long inSeveralMessages;
  private @Nullable SupplyKey firstInSeveralMessages;
  private long content;

  Findings(SyncJob job) {
    this.job = job;
  }

  Shelf shelf(SupplyKey key) {
    String name = key.organizationAndType();
    Shelf shelf = shelves.get(name);
    if (shelf == null) {
      shelf = new Shelf(key, job);
      shelves.put(name, shelf);
    }
    return shelf;
  }

  List<Shelf> shelves() {
    return new TreeMap<>(shelves).values().stream().toList();
  }

  /** Notes a message by its MessageSequence, if it has one. */
  void noteMessage(@Nullable Long sequence) {
    if (sequence == null) {
      hasUnnumbered = true;
    } else {
      sequences.accept(sequence);
    }
  }

  /** Notes a listed supply, and returns its shelf. */
  Shelf noteListed(SupplyId id, Supply supply) {
    Shelf shelf = shelf(supply.key());
    if (shelf.listed++ == 0 && ++listedShelves > MAX_LISTED_SHELVES) {
      throw new UnfitLoad(
          "It lists over " + MAX_LISTED_SHELVES + " pairs of an organization and a supply type.");
    }
    // A sum, so that the order of messages has no say.
    content += (id.low() | 1) * (supply.quantity() + supply.availability().hashCode() + id.high());
    return shelf;
  }

  void noteSummed(SupplyKey key, boolean acrossMessages) {
    summed++;
    if (acrossMessages && inSeveralMessages++ == 0) {
      firstInSeveralMessages = key;
    }
  }

  long summed() {
    return summed;
  }

  /** How often a supply came again in another message, where a message has no number to go by. */
  long resentSupplies() {
    return hasUnnumbered ? inSeveralMessages : 0;
  }

  String firstResentSupply() {
    return String.valueOf(firstInSeveralMessages);
  }

  /** How many numbers between the lowest and the highest MessageSequence never came. */
  long skippedSequences() {
    return sequences.getCount() == 0
        ? 0
        : sequences.getMax() - sequences.getMin() + 1 - sequences.getCount();
  }

  /** A hash that is the same for loads that say the same; 0 for a partial one. */
  long content() {
    Scope scope = job.scope();
    return scope == null
        ? 0
        : (content + 31L * scope.organizations().hashCode() + scope.supplyTypes().hashCode()) | 1;
  }

  /** The narrowest scope that holds all that the load covers. */
  Scope reach() {
    Scope scope = job.scope();
    return new Scope(
        reach(scope == null ? null : scope.organizations(), shelf -> shelf.organization),
        reach(scope == null ? null : scope.supplyTypes(), shelf -> shelf.supplyType));
  }

  private Set<String> reach(@Nullable Set<String> inScope, Function<Shelf, String> value) {
    if (inScope != null && inScope.isEmpty()) {
      return inScope;
    }
    Set<String> reach = new HashSet<>(requireNonNullElse(inScope, Set.of()));
    shelves.values().stream().filter(shelf -> shelf.listed > 0).map(value).forEach(reach::add);
    return reach;
  }
}
