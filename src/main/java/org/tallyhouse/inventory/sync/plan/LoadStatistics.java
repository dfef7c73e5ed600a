package org.tallyhouse.inventory.sync.plan;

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
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyId;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/**
 * What a diff learns about a load besides its differences. The guard judges the load by these
 * figures.
 *
 * <p>Two threads add to it, each to fields of its own: the one that reads the input, and the one
 * that compares it.
 */
public final class LoadStatistics {
  private static final int MAX_LISTED_GROUPS = 10_000;
  private static final long HUGE = Quantities.parse("100000000");

  /** The figures for a node's supplies of one organization and supply type. */
  public static final class SupplyGroup {
    public final String organization;
    public final String supplyType;

    /**
     * Whether the load is complete and has this group in its scope, so that it zeroes what it does
     * not list.
     */
    public final boolean inScope;

    /**
     * Whether the load has CompleteItems and this group in its scope, so that it zeroes the other
     * supplies of the items that it lists.
     */
    public final boolean itemsInScope;

    /** Whether a newer complete count covers this group. */
    public final boolean recounted;

    public final Totals totals = new Totals();
    public boolean listsOrderLines;
    public long listed;
    public long inStock;
    public long zeroed;

    /** How many of those that it would zero it does not list at all. */
    public long missing;

    /** How many supplies it counts as other than zero. */
    public long counted;

    private SupplyGroup(SupplyKey key, SyncJob job) {
      Scope scope = job.scope();
      organization = key.organization();
      supplyType = key.supplyType();
      inScope = scope != null && scope.covers(key);
      itemsInScope = job.load().hasCompleteItems() && job.load().options().scope().covers(key);
      recounted = job.newer().stream().anyMatch(count -> count.hasInScope(key));
    }
  }

  /**
   * How many supplies were in stock and are not counted as zero, with their total quantity before
   * and as counted.
   */
  public static final class Totals {
    public long supplies;
    public double held;
    public double counted;

    public void add(long moreSupplies, double moreHeld, double moreCounted) {
      supplies += moreSupplies;
      held += moreHeld;
      counted += moreCounted;
    }
  }

  private final SyncJob job;
  private final Set<String> organizationsOfItems = new HashSet<>();
  private final Map<String, SupplyGroup> groups = new HashMap<>();
  private final LongSummaryStatistics sequences = new LongSummaryStatistics();
  private int listedGroups;
  private boolean hasUnnumbered;
  private long summed;
  private long inSeveralMessages;
  private @Nullable SupplyKey firstInSeveralMessages;
  private long contentSum;
  private long largestHeld;
  private long thousandths;
  private @Nullable Supply hugeListed;
  private RecentAdjustments recent = RecentAdjustments.none();

  public LoadStatistics(SyncJob job) {
    this.job = job;
  }

  public SupplyGroup group(SupplyKey key) {
    String name = key.organizationAndType();
    SupplyGroup group = groups.get(name);
    if (group == null) {
      group = new SupplyGroup(key, job);
      groups.put(name, group);
    }
    return group;
  }

  public List<SupplyGroup> groups() {
    return new TreeMap<>(groups).values().stream().toList();
  }

  /** Notes a message by its MessageSequence, if it has one. */
  public void noteMessage(@Nullable Long sequence) {
    if (sequence == null) {
      hasUnnumbered = true;
    } else {
      sequences.accept(sequence);
    }
  }

  /** Notes a listed supply, and returns its group. */
  public SupplyGroup noteListed(Supply supply) {
    SupplyGroup group = group(supply.key());
    if (group.listed++ == 0 && ++listedGroups > MAX_LISTED_GROUPS) {
      throw new InvalidLoad(
          "It lists over " + MAX_LISTED_GROUPS + " pairs of an organization and a supply type.");
    }
    group.listsOrderLines = group.listsOrderLines || supply.key().hasSupplyReference();
    return group;
  }

  public void noteListedItem(SupplyKey item) {
    organizationsOfItems.add(item.organization());
  }

  /**
   * Adds a listed supply to the content hash, and checks it for a huge quantity. The reading thread
   * calls this, because it needs both to decide what to read next.
   */
  public void noteContent(SupplyId id, Supply supply) {
    // The hash is a sum, so that it does not depend on the order of the messages.
    contentSum +=
        (id.low() | 1) * (supply.quantity() + supply.availability().hashCode() + id.high());
    if (Math.abs(supply.quantity())
        >= (hugeListed == null ? HUGE : Math.abs(hugeListed.quantity()))) {
      hugeListed = supply;
    }
  }

  /** Notes a stored supply, and returns its group. */
  public SupplyGroup noteStored(Supply supply) {
    SupplyGroup group = group(supply.key());
    group.inStock += isStock(supply) ? 1 : 0;
    largestHeld = Math.max(largestHeld, Math.abs(supply.quantity()));
    return group;
  }

  /**
   * Whether a supply is stock that a load could wipe out. A provisional one below zero is not: it
   * only records sales of goods that no load has listed yet.
   */
  private static boolean isStock(@Nullable Supply held) {
    return held != null
        && (held.provisional() == null ? held.quantity() != 0 : held.quantity() > 0);
  }

  /** Notes a supply that the load covers, whether it differs or not. */
  public void noteCompared(
      SupplyId id, SupplyGroup group, @Nullable Supply held, Difference difference) {
    long counted = difference.counted();
    long heldThen = counted - difference.change();
    recent.noteCounted(id, difference);
    group.counted += counted != 0 ? 1 : 0;
    if (counted == 0) {
      boolean isZeroed = heldThen != 0 && isStock(held);
      group.zeroed += isZeroed ? 1 : 0;
      group.missing += isZeroed && !difference.listed() ? 1 : 0;
    } else if (heldThen > 0) {
      group.totals.add(1, (double) heldThen, (double) Math.abs(counted));
      boolean shrunk = counted > 0 && heldThen / 500 >= counted;
      thousandths += shrunk && Quantities.decimal(counted).scale() > 0 ? 1 : 0;
    }
  }

  /** The largest quantity that the load lists, if that is 100 million or more. */
  public @Nullable Supply hugeListed() {
    return hugeListed;
  }

  public long largestHeld() {
    return largestHeld;
  }

  /** How many supplies are listed with a fraction, and with a 500th of what they held or less. */
  public long thousandths() {
    return thousandths;
  }

  public RecentAdjustments recent() {
    return recent;
  }

  public void setRecent(RecentAdjustments adjustments) {
    recent = adjustments;
  }

  /** Notes that the load lists a supply again, so that its quantities are added up. */
  public void noteSummed(SupplyKey key, boolean acrossMessages) {
    summed++;
    if (acrossMessages && inSeveralMessages++ == 0) {
      firstInSeveralMessages = key;
    }
  }

  public long summed() {
    return summed;
  }

  /**
   * How often a supply was listed again in another message. It is 0 if all messages are numbered,
   * since a resent one is then known by its number.
   */
  public long resentSupplies() {
    return hasUnnumbered ? inSeveralMessages : 0;
  }

  public String firstResentSupply() {
    return String.valueOf(firstInSeveralMessages);
  }

  /** How many numbers between the lowest and the highest MessageSequence never came. */
  public long skippedSequences() {
    return sequences.getCount() == 0
        ? 0
        : sequences.getMax() - sequences.getMin() + 1 - sequences.getCount();
  }

  /** A hash that is the same for loads that say the same. It is stored, and never 0. */
  public long contentHash() {
    Scope scope = job.scope();
    return scope == null
        ? contentSum | 1
        : (contentSum + 31L * scope.organizations().hashCode() + scope.supplyTypes().hashCode())
            | 1;
  }

  /** The narrowest scope that holds all that the load covers. */
  public Scope coveredScope() {
    Scope scope = job.load().options().scope();
    boolean complete = job.scope() != null;
    boolean items = job.load().hasCompleteItems();
    Set<String> organizations =
        covered(complete ? scope.organizations() : null, group -> group.organization);
    if (items) {
      organizations.addAll(organizationsOfItems);
    }
    return new Scope(
        organizations,
        covered(complete || items ? scope.supplyTypes() : null, group -> group.supplyType));
  }

  /**
   * The organizations or the supply types that the load covers. An empty set stands for all.
   *
   * @param inScope those that its scope names; null if it covers only what it lists
   */
  private Set<String> covered(@Nullable Set<String> inScope, Function<SupplyGroup, String> value) {
    if (inScope != null && inScope.isEmpty()) {
      return inScope;
    }
    Set<String> covered = new HashSet<>(requireNonNullElse(inScope, Set.of()));
    groups.values().stream().filter(group -> group.listed > 0).map(value).forEach(covered::add);
    return covered;
  }
}
