package org.tallyhouse.inventory.load.view;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.store.NodeStockTable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Paging;

/** Sums up the recent loads for the console and the metrics. */
@Service
@Exported
public class LoadTrends {
  private static final int DAYS = 14;

  /** Long enough for a failure on Friday to be seen after a long weekend. */
  private static final Duration FAILURE_SHOWN = Duration.ofDays(4);

  /** From how many of its last applied loads a node's cadence is worked out. */
  private static final int LOADS_FOR_CADENCE = 30;

  /** The applied loads that were counted on one day. */
  public record Day(LocalDate date, long supplies, long differences) {
    private Day plus(long moreSupplies, long moreDifferences) {
      return new Day(date, supplies + moreSupplies, differences + moreDifferences);
    }
  }

  private final Database database;
  private final Loads loads;
  private final Clock clock;

  @Inject
  public LoadTrends(Database database, Loads loads, Clock clock) {
    this.database = database;
    this.loads = loads;
    this.clock = clock;
  }

  /** The last two weeks, in the server's zone, oldest first. */
  public List<Day> byDay() {
    LocalDate first = LocalDate.now(clock).minusDays(DAYS - 1);
    return database.get(tx -> {
      Map<LocalDate, Day> days = new TreeMap<>();
      first.datesUntil(first.plusDays(DAYS)).forEach(day -> days.put(day, new Day(day, 0, 0)));
      LoadListTable.forEachAppliedSince(
          tx,
          first.atStartOfDay(clock.getZone()).toInstant(),
          load ->
              days.computeIfPresent(
                  LocalDate.ofInstant(load.countedAt(), clock.getZone()),
                  (_, day) -> day.plus(load.supplies(), load.differences())));
      return List.copyOf(days.values());
    });
  }

  /**
   * A node's cadence, if it has been counted. If its recent loads include complete ones, only those
   * are considered.
   */
  public Optional<Cadence> cadence(String shipNode) {
    return database.get(tx -> cadence(tx, shipNode));
  }

  private Optional<Cadence> cadence(Transaction tx, String shipNode) {
    List<Instant> complete = new ArrayList<>();
    List<Instant> partial = new ArrayList<>();
    for (LoadListTable.Applied load : LoadListTable.lastApplied(tx, shipNode, LOADS_FOR_CADENCE)) {
      (load.complete() ? complete : partial).add(load.countedAt());
    }
    return Optional.of(complete.isEmpty() ? partial : complete)
        .filter(counts -> !counts.isEmpty())
        .map(counts -> Cadence.of(shipNode, counts, clock.instant()));
  }

  /** The nodes whose last count is older than usual, the oldest first. */
  public List<Cadence> lateNodes() {
    return database.get(tx -> {
      Set<Integer> retired = NodeStockTable.retired(tx);
      return ShipNodeTable.list(tx, null, "").stream()
          .filter(node -> !retired.contains(node.id()))
          .flatMap(node -> cadence(tx, node.name()).stream())
          .filter(Cadence::late)
          .sorted(Comparator.comparing(Cadence::lastCount))
          .toList();
    });
  }

  /**
   * The loads that failed in the last few days, unless a later load of their node has been applied.
   */
  public List<LoadView> unresolvedFailures() {
    Instant since = clock.instant().minus(FAILURE_SHOWN);
    return newest(null, LoadState.FAILED, Paging.MAX_LIMIT).stream()
        .filter(failed -> failed.receivedAt().isAfter(since))
        .filter(failed ->
            failed.shipNode() == null
                || newest(failed.shipNode(), LoadState.APPLIED, 1).stream()
                    .noneMatch(later -> later.receivedAt().isAfter(failed.receivedAt())))
        .toList();
  }

  private List<LoadView> newest(@Nullable String shipNode, LoadState state, int limit) {
    Loads.Filter filter = new Loads.Filter(null, shipNode, state, null, null);
    return loads.list(Caller.SYSTEM, filter, Paging.of(limit, null)).items();
  }
}
