package org.tallyhouse.inventory.sync;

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
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.settings.Settings;

/**
 * Says why a load should not be applied unseen. A cut-off export looks like an empty warehouse, an
 * old one undoes sales, and a misread number moves the stock out of all proportion.
 */
@Service
public class Guard {
  private static final int LEAST_MISREAD = 20;
  private static final int OUT_OF_PROPORTION = 10;

  private final MessageGuard messages;
  private final long zeroedPercent;
  private final long leastZeroed;

  @Inject
  public Guard(MessageGuard messages, Settings settings) {
    this.messages = messages;
    this.zeroedPercent = settings.number("tallyhouse.inventory.guard.percent", 50, 0, 100);
    this.leastZeroed = settings.number("tallyhouse.inventory.guard.minimum", 20, 1, Long.MAX_VALUE);
  }

  /** With fewer supplies zeroed than this, their share of the node does not matter. */
  long leastZeroed() {
    return leastZeroed;
  }

  /** The reasons to hold a load; none if it may be applied. */
  List<String> objections(Plan plan) {
    return Stream.of(
            messages.objections(plan),
            olderThanAssumed(plan),
            sameAgain(plan),
            emptyOrganizations(plan),
            zeroedShelves(plan),
            movedTotals(plan.findings()),
            hugeQuantity(plan.findings()))
        .flatMap(Function.identity())
        .toList();
  }

  private static Stream<String> emptyOrganizations(Plan plan) {
    Map<String, List<Findings.Shelf>> covered =
        plan.findings().shelves().stream()
            .filter(shelf -> shelf.inScope)
            .collect(
                Collectors.groupingBy(
                    shelf -> shelf.organization, TreeMap::new, Collectors.toList()));
    return covered.values().stream()
        .filter(
            shelves ->
                sum(shelves, shelf -> shelf.listed) == 0
                    && sum(shelves, shelf -> shelf.inStock) > 0)
        .map(
            shelves ->
                "It is complete, but lists nothing for the organization %s, which has %d supplies in stock."
                    .formatted(shelves.get(0).organization, sum(shelves, shelf -> shelf.inStock)));
  }

  private static long sum(List<Findings.Shelf> shelves, ToLongFunction<Findings.Shelf> figure) {
    return shelves.stream().mapToLong(figure).sum();
  }

  private Stream<String> zeroedShelves(Plan plan) {
    return plan.findings().shelves().stream()
        .filter(
            shelf ->
                shelf.zeroed >= leastZeroed && shelf.zeroed * 100 > shelf.inStock * zeroedPercent)
        .map(
            shelf ->
                "It would zero %d of the %d %s supplies that %s has in stock."
                    .formatted(shelf.zeroed, shelf.inStock, shelf.supplyType, shelf.organization));
  }

  private static Stream<String> olderThanAssumed(Plan plan) {
    return plan.findings().recent().fit().stream()
        .map(
            fit ->
                "It has no SnapshotTime, and has %d of the %d supplies that were adjusted lately exactly as they stood before. It seems to have been counted by %s, and is applied as of then unless you name another time."
                    .formatted(fit.outdated(), fit.adjusted(), fit.time()));
  }

  private static Stream<String> sameAgain(Plan plan) {
    SyncJob job = plan.job();
    AppliedCount repeated = plan.findings().recent().repeated();
    long undone =
        repeated == null ? 0 : plan.findings().recent().undoneSince(repeated.time().countedAt());
    boolean lastFile =
        job.scope() != null
            && !job.load().options().hasGivenSnapshot()
            && plan.findings().content() == job.stock().lastContent();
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

  /** The whole load is judged, and then each organization and supply type, which may be small. */
  private static Stream<String> movedTotals(Findings findings) {
    Findings.Totals all = new Findings.Totals();
    findings
        .shelves()
        .forEach(shelf -> all.add(shelf.totals.supplies, shelf.totals.held, shelf.totals.counted));
    Stream<String> totals =
        Stream.concat(Stream.of(all), findings.shelves().stream().map(shelf -> shelf.totals))
            .filter(some -> some.supplies >= LEAST_MISREAD)
            .filter(
                some ->
                    Math.max(some.held, some.counted)
                        >= OUT_OF_PROPORTION * Math.min(some.held, some.counted))
            .map(
                some ->
                    "It would move the total of %d supplies tenfold or more, from %s to %s."
                        .formatted(
                            some.supplies,
                            Quantities.text((long) some.held),
                            Quantities.text((long) some.counted)));
    Stream<String> thousandths =
        when(
            findings.thousandths() >= LEAST_MISREAD,
            "It has "
                + findings.thousandths()
                + " supplies at about a thousandth of what they hold.");
    return Stream.concat(totals, thousandths)
        .limit(1)
        .map(reason -> reason + " Check its units and its decimal marks: 1.200 is read as 1.2.");
  }

  private static Stream<String> hugeQuantity(Findings findings) {
    return Stream.ofNullable(findings.hugeListed())
        .filter(supply -> Math.abs(supply.quantity()) / OUT_OF_PROPORTION >= findings.largestHeld())
        .map(
            supply ->
                "It gives item %s the quantity %s, while the largest that the node holds is %s. That may be a barcode."
                    .formatted(
                        supply.key().itemId(),
                        Quantities.text(supply.quantity()),
                        Quantities.text(findings.largestHeld())));
  }

  /** An objection that holds only under a condition. */
  static Stream<String> when(boolean condition, String reason) {
    return condition ? Stream.of(reason) : Stream.empty();
  }
}
