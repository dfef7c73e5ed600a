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
import org.tallyhouse.inventory.load.Difference;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyId;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/** What a diff learns of a load besides its differences. The guard judges by these. */
final class Findings {
  private static final int MAX_LISTED_SHELVES = 10_000;
  private static final long HUGE = Quantities.parse("100000000");

  /** A node's supplies of one organization and supply type. */
  static final class Shelf {
    final String organization;
    final String supplyType;

    /** Whether the load covers it, listed or not. */
    final boolean inScope;

    /** Whether the load covers the items in it that it lists, whatever it lists of them. */
    final boolean itemsInScope;

    /** Whether a newer complete count covers it. */
    final boolean recounted;

    final Totals totals = new Totals();
    boolean listsOrderLines;
    long listed;
    long inStock;
    long zeroed;

    private Shelf(SupplyKey key, SyncJob job) {
      Scope scope = job.scope();
      organization = key.organization();
      supplyType = key.supplyType();
      inScope = scope != null && scope.covers(key);
      itemsInScope = job.load().hasCompleteItems() && job.load().options().scope().covers(key);
      recounted = job.newer().stream().anyMatch(count -> count.hasInScope(key));
    }
  }

  /** The supplies that were in stock and that the load lists with more or less than 0. */
  static final class Totals {
    long supplies;
    double held;
    double counted;

    void add(long moreSupplies, double moreHeld, double moreCounted) {
      supplies += moreSupplies;
      held += moreHeld;
      counted += moreCounted;
    }
  }

  private final SyncJob job;
  private final Set<String> organizationsOfItems = new HashSet<>();
  private final Map<String, Shelf> shelves = new HashMap<>();
  private final LongSummaryStatistics sequences = new LongSummaryStatistics();
  private int listedShelves;
  private boolean hasUnnumbered;
  private long summed;
  private long inSeveralMessages;
  private @Nullable SupplyKey firstInSeveralMessages;
  private long content;
  private long largestHeld;
  private long thousandths;
  private @Nullable Supply hugeListed;
  private RecentAdjustments recent = RecentAdjustments.NONE;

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
  Shelf noteListed(Supply supply) {
    Shelf shelf = shelf(supply.key());
    if (shelf.listed++ == 0 && ++listedShelves > MAX_LISTED_SHELVES) {
      throw new UnfitLoad(
          "It lists over " + MAX_LISTED_SHELVES + " pairs of an organization and a supply type.");
    }
    shelf.listsOrderLines = shelf.listsOrderLines || supply.key().hasSupplyReference();
    return shelf;
  }

  void noteListedItem(SupplyKey item) {
    organizationsOfItems.add(item.organization());
  }

  /** Notes what the load lists on the thread that reads it, which needs these figures at once. */
  void noteContent(SupplyId id, Supply supply) {
    // A sum, so that the order of messages has no say.
    content += (id.low() | 1) * (supply.quantity() + supply.availability().hashCode() + id.high());
    if (Math.abs(supply.quantity())
        >= (hugeListed == null ? HUGE : Math.abs(hugeListed.quantity()))) {
      hugeListed = supply;
    }
  }

  /** Notes a stored supply, and returns its shelf. */
  Shelf noteHeld(Supply supply) {
    Shelf shelf = shelf(supply.key());
    shelf.inStock += isStock(supply) ? 1 : 0;
    largestHeld = Math.max(largestHeld, Math.abs(supply.quantity()));
    return shelf;
  }

  /** Sales of goods that no load has listed yet are no stock that a load could wipe out. */
  private static boolean isStock(@Nullable Supply held) {
    return held != null
        && (held.provisional() == null ? held.quantity() != 0 : held.quantity() > 0);
  }

  /** Notes a supply that the load covers, whether it differs or not. */
  void noteCompared(SupplyId id, Shelf shelf, @Nullable Supply held, Difference difference) {
    long counted = difference.counted();
    long heldThen = counted - difference.change();
    recent.noteCounted(id, difference);
    if (counted == 0) {
      shelf.zeroed += heldThen != 0 && isStock(held) ? 1 : 0;
    } else if (heldThen > 0) {
      shelf.totals.add(1, (double) heldThen, (double) Math.abs(counted));
      boolean shrunk = counted > 0 && heldThen / 500 >= counted;
      thousandths += shrunk && Quantities.decimal(counted).scale() > 0 ? 1 : 0;
    }
  }

  /** The largest quantity that the load lists, if that is 100 million or more. */
  @Nullable Supply hugeListed() {
    return hugeListed;
  }

  long largestHeld() {
    return largestHeld;
  }

  /** How many supplies are listed with a fraction, and with a 500th of what they held or less. */
  long thousandths() {
    return thousandths;
  }

  RecentAdjustments recent() {
    return recent;
  }

  void setRecent(RecentAdjustments adjustments) {
    recent = adjustments;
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

  /** A hash that is the same for loads that say the same. It is stored, and never 0. */
  long content() {
    Scope scope = job.scope();
    return scope == null
        ? content | 1
        : (content + 31L * scope.organizations().hashCode() + scope.supplyTypes().hashCode()) | 1;
  }

  /** The narrowest scope that holds all that the load covers. */
  Scope reach() {
    Scope scope = job.load().options().scope();
    boolean complete = job.scope() != null;
    boolean items = job.load().hasCompleteItems();
    Set<String> organizations =
        reach(complete ? scope.organizations() : null, shelf -> shelf.organization);
    if (items) {
      organizations.addAll(organizationsOfItems);
    }
    return new Scope(
        organizations,
        reach(complete || items ? scope.supplyTypes() : null, shelf -> shelf.supplyType));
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
