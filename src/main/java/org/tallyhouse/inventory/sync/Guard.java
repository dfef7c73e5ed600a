package org.tallyhouse.inventory.sync;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tallyhouse.inventory.load.Intake;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Settings;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.reprocess.ParkedMessages;

/** Says why a load should not be applied unseen. A cut-off export looks like an empty warehouse. */
@Service
public class Guard {
  /** The name under which stock messages are parked. */
  public static final String SERVICE = "LoadInventoryMismatch";

  private final Database database;
  private final ParkedMessages parked;
  private final long zeroedPercent;
  private final long leastZeroed;

  @Inject
  public Guard(Database database, ParkedMessages parked, Settings settings) {
    this.database = database;
    this.parked = parked;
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
            missingMessages(plan),
            resentSupplies(plan),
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

  private Stream<String> missingMessages(Plan plan) {
    Load load = plan.job().load();
    Intake.Eof eof = requireNonNull(load.intake().eof());
    if (load.scope() == null || eof.messageCount() != null) {
      return Stream.empty();
    }
    long strays =
        database.get(
            tx -> parked.countOpenWithoutGroup(tx, SERVICE, load.receivedAt(), eof.arrivedAt()));
    long skipped = plan.findings().skippedSequences();
    return Stream.of(
            when(strays > 0, strays + " open error(s) with no group came while it was receiving"),
            when(load.intake().hasNonPersistent(), "its messages were not persistent"),
            when(skipped > 0, skipped + " number(s) are missing from its MessageSequence"))
        .flatMap(Function.identity())
        .map(
            cause ->
                "It is complete, has %d messages and no MessageCount, and one may be missing: %s."
                    .formatted(load.intake().tally().messages(), cause));
  }

  private static Stream<String> resentSupplies(Plan plan) {
    Findings findings = plan.findings();
    return when(
        findings.resentSupplies() > 0,
        "Its messages have no MessageSequence, and %d time(s) a supply occurs in another message again, as when a sender starts over. Applying it adds them up. One is %s."
            .formatted(findings.resentSupplies(), findings.firstResentSupply()));
  }

  private static Stream<String> when(boolean condition, String reason) {
    return condition ? Stream.of(reason) : Stream.empty();
  }
}
