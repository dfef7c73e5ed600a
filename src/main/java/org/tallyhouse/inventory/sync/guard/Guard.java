package org.tallyhouse.inventory.sync.guard;

import jakarta.inject.Inject;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.sync.plan.LoadStatistics;
import org.tallyhouse.inventory.sync.plan.SyncJob;
import org.tallyhouse.inventory.sync.plan.SyncPlan;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.settings.Settings;

/**
 * Finds the reasons why a person should look at a load before it is applied. An export that was cut
 * off would empty the warehouse, an old one would undo sales, and a misread number would move the
 * stock out of all proportion. docs/time-and-guard.md lists the rules.
 */
@Service
public class Guard {
  private static final int LEAST_MISREAD = 20;
  private static final int OUT_OF_PROPORTION = 10;

  private final MessageGuard messages;
  private final long zeroedPercent;
  private final long leastZeroed;
  private final long shorterPercent;

  @Inject
  public Guard(MessageGuard messages, Settings settings) {
    this.messages = messages;
    this.zeroedPercent = settings.number("tallyhouse.inventory.guard.percent", 50, 0, 100);
    this.shorterPercent = settings.number("tallyhouse.inventory.guard.table.percent", 10, 0, 100);
    this.leastZeroed = settings.number("tallyhouse.inventory.guard.minimum", 20, 1, Long.MAX_VALUE);
  }

  /**
   * A load that zeroes fewer supplies than this is not held for it, whatever share of the node they
   * are.
   */
  public long leastZeroed() {
    return leastZeroed;
  }

  /** The reasons to hold a load; none if it may be applied. */
  public List<String> objections(SyncPlan plan) {
    return Stream.of(
            messages.objections(plan),
            olderThanAssumed(plan),
            sameAgain(plan),
            emptyOrganizations(plan),
            zeroedGroups(plan),
            shortTable(plan),
            movedTotals(plan.statistics()),
            hugeQuantity(plan.statistics()))
        .flatMap(Function.identity())
        .toList();
  }

  private static Stream<String> emptyOrganizations(SyncPlan plan) {
    Map<String, List<LoadStatistics.SupplyGroup>> covered =
        plan.statistics().groups().stream()
            .filter(group -> group.inScope)
            .collect(
                Collectors.groupingBy(
                    group -> group.organization, TreeMap::new, Collectors.toList()));
    return covered.values().stream()
        .filter(groups ->
            sum(groups, group -> group.listed) == 0 && sum(groups, group -> group.inStock) > 0)
        .map(groups ->
            "It is complete, but lists nothing for the organization %s, which has %d supplies in stock."
                .formatted(groups.getFirst().organization, sum(groups, group -> group.inStock)));
  }

  private static long sum(
      List<LoadStatistics.SupplyGroup> groups, ToLongFunction<LoadStatistics.SupplyGroup> figure) {
    return groups.stream().mapToLong(figure).sum();
  }

  private Stream<String> zeroedGroups(SyncPlan plan) {
    return plan.statistics().groups().stream()
        .filter(group ->
            group.zeroed >= leastZeroed && group.zeroed * 100 > group.inStock * zeroedPercent)
        .map(group ->
            "It would zero %d of the %d %s supplies that %s has in stock."
                .formatted(group.zeroed, group.inStock, group.supplyType, group.organization));
  }

  /**
   * A table that was cut off between two rows looks whole. One that lists sold-out supplies with 0
   * leaves nothing out, and one whose lots have been replaced by new ones is no shorter.
   */
  private Stream<String> shortTable(SyncPlan plan) {
    List<LoadStatistics.SupplyGroup> covered =
        plan.statistics().groups().stream()
            .filter(group -> group.inScope && !group.recounted)
            .toList();
    long inStock = sum(covered, group -> group.inStock);
    long missing = sum(covered, group -> group.missing);
    long fewer = inStock - sum(covered, group -> group.counted);
    return when(
        plan.job().load().tableOptions() != null
            && Math.min(missing, fewer) * 100 > inStock * shorterPercent,
        "It is a complete table, but leaves out %d of the %d supplies in stock, and would zero them. A table has no end mark, so it may have been cut off."
            .formatted(missing, inStock));
  }

  private static Stream<String> olderThanAssumed(SyncPlan plan) {
    return plan.statistics().recent().earlierTime().stream()
        .map(fit ->
            "It has no SnapshotTime, and has %d of the %d supplies that were adjusted lately exactly as they stood before. It seems to have been counted by %s, and is applied as of then unless you name another time."
                .formatted(fit.outdated(), fit.adjusted(), fit.time()));
  }

  private static Stream<String> sameAgain(SyncPlan plan) {
    SyncJob job = plan.job();
    AppliedCount repeated = plan.statistics().recent().repeated();
    long undone =
        repeated == null ? 0 : plan.statistics().recent().undoneSince(repeated.time().countedAt());
    boolean lastFile =
        job.scope() != null
            && !job.load().options().hasGivenSnapshot()
            && plan.statistics().contentHash() == job.stock().lastContent();
    if (lastFile && plan.changes() > 0) {
      return Stream.of(
          "It is the same as the last file applied here and has no SnapshotTime, so it may be an old count sent again. It would undo changes to %d supplies."
              .formatted(plan.changes()));
    }
    if (repeated == null || undone == 0) {
      return Stream.empty();
    }
    return Stream.of(
        "It is the same as the count of %s and has no SnapshotTime, so it may be that count sent again. It would undo adjustments of %d supplies."
            .formatted(repeated.time().countedAt().truncatedTo(ChronoUnit.SECONDS), undone));
  }

  /**
   * Checks the load's total, and also that of each organization and supply type, because a small
   * group would not show in the total.
   */
  private static Stream<String> movedTotals(LoadStatistics statistics) {
    LoadStatistics.Totals all = new LoadStatistics.Totals();
    statistics
        .groups()
        .forEach(group -> all.add(group.totals.supplies, group.totals.held, group.totals.counted));
    Stream<String> totals =
        Stream.concat(Stream.of(all), statistics.groups().stream().map(group -> group.totals))
            .filter(some -> some.supplies >= LEAST_MISREAD)
            .filter(some ->
                Math.max(some.held, some.counted)
                    >= OUT_OF_PROPORTION * Math.min(some.held, some.counted))
            .map(some ->
                "It would move the total of %d supplies tenfold or more, from %s to %s."
                    .formatted(
                        some.supplies,
                        Quantities.text((long) some.held),
                        Quantities.text((long) some.counted)));
    Stream<String> thousandths =
        when(
            statistics.thousandths() >= LEAST_MISREAD,
            "It has "
                + statistics.thousandths()
                + " supplies at about a thousandth of what they hold.");
    return Stream.concat(totals, thousandths)
        .limit(1)
        .map(reason -> reason + " Check its units and its decimal marks: 1.200 is read as 1.2.");
  }

  private static Stream<String> hugeQuantity(LoadStatistics statistics) {
    return Stream.ofNullable(statistics.hugeListed())
        .filter(
            supply -> Math.abs(supply.quantity()) / OUT_OF_PROPORTION >= statistics.largestHeld())
        .map(supply ->
            "It gives item %s the quantity %s, while the largest that the node holds is %s. That may be a barcode."
                .formatted(
                    supply.key().itemId(),
                    Quantities.text(supply.quantity()),
                    Quantities.text(statistics.largestHeld())));
  }

  /** An objection that holds only under a condition. */
  static Stream<String> when(boolean condition, String reason) {
    return condition ? Stream.of(reason) : Stream.empty();
  }
}
