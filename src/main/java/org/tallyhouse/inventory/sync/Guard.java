package org.tallyhouse.inventory.sync;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Settings;

/** Says why a load should not be applied unseen. A cut-off export looks like an empty warehouse. */
@Service
public class Guard {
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
            sameAgain(plan),
            emptyOrganizations(plan),
            zeroedShelves(plan))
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

  private static Stream<String> sameAgain(Plan plan) {
    SyncJob job = plan.job();
    boolean suspect =
        job.scope() != null
            && !job.load().terms().hasGivenSnapshot()
            && plan.findings().content() == job.stock().lastContent()
            && plan.differences().size() > 0;
    return when(
        suspect,
        "It is the same as the last file applied here and has no SnapshotTime, so it may be an old count sent again. It would undo changes to %d supplies."
            .formatted(plan.differences().size()));
  }

  private static Stream<String> when(boolean condition, String reason) {
    return condition ? Stream.of(reason) : Stream.empty();
  }
}
