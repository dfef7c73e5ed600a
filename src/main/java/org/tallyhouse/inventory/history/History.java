package org.tallyhouse.inventory.history;

import jakarta.inject.Inject;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.inventory.stock.store.NodeQueues;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Dates;

/** Merges the ledger of adjustments with the differences of loads, newest first. */
@Service
@Exported
public class History {
  private static final int CHUNKS_PER_QUERY = 50;

  /**
   * Which changes to list. A null value matches all.
   *
   * <p>The period goes by booking time, so that the list for a past period never changes. A time
   * with no offset is in the node's zone. {@code to} is exclusive, but a date with no time includes
   * its day.
   */
  public record Filter(
      @Nullable String shipNode,
      @Nullable String itemId,
      Dates.@Nullable Written from,
      Dates.@Nullable Written to,
      Change.@Nullable Cause cause) {}

  /**
   * The search for one page, at one node or at all.
   *
   * @param last the place after which the page begins
   */
  private record Search(
      Transaction tx,
      LedgerTable.Range range,
      Change.Place last,
      Change.@Nullable Cause cause,
      int rows) {
    boolean wants(Change.Cause other) {
      return cause == null || cause == other;
    }
  }

  private final Database database;
  private final NodeQueues readers = new NodeQueues();
  private final TimeLimits limits;

  @Inject
  public History(Database database, TimeLimits limits) {
    this.database = database;
    this.limits = limits;
  }

  public Page<Change> list(Filter filter, Paging paging) {
    return paging.page(
        readers.read(database, filter.shipNode(), tx -> find(tx, filter, paging)),
        change ->
            List.of(
                Micros.of(change.place().bookedAt()),
                change.place().nodeId(),
                change.place().index()));
  }

  private List<Change> find(Transaction tx, Filter filter, Paging paging) {
    List<ShipNode> nodes = ShipNodeTable.list(tx, filter.shipNode(), "");
    ZoneId zone = limits.zone(nodes.stream().filter(_ -> filter.shipNode() != null).findAny());
    Instant from = filter.from() == null ? Instant.EPOCH : moment("from", filter.from(), zone, 0);
    Instant to = filter.to() == null ? LedgerTable.END : moment("to", filter.to(), zone, 1);
    Change.Place last =
        new Change.Place(
            Micros.toInstant(paging.number(0, Micros.of(to))),
            (int) paging.number(1, 0),
            (int) paging.number(2, 0));
    Map<Integer, String> names =
        nodes.stream().collect(Collectors.toMap(ShipNode::id, ShipNode::name));

    // No index has an item without its node, so an item is looked up at one node after another.
    Function<@Nullable ShipNode, LedgerTable.Range> at =
        node -> new LedgerTable.Range(node, filter.itemId(), from, last.bookedAt(), last.nodeId());
    List<LedgerTable.Range> ranges =
        filter.shipNode() == null && filter.itemId() == null
            ? List.of(at.apply(null))
            : nodes.stream().map(at).toList();
    List<Change> found = new ArrayList<>();
    for (LedgerTable.Range range : ranges) {
      Search search = new Search(tx, range, last, filter.cause(), paging.fetch());
      for (Booking booking : bookings(search)) {
        found.add(
            Change.of(
                names.computeIfAbsent(booking.nodeId(), id -> ShipNodeTable.get(tx, id).name()),
                booking));
      }
      found.addAll(differences(search));
      found.sort(Comparator.comparing(Change::place, Change.Place.NEWEST_FIRST));
      found.subList(Math.min(found.size(), paging.fetch()), found.size()).clear();
    }
    return found;
  }

  private static Instant moment(String name, Dates.Written given, ZoneId zone, int daysIfDate) {
    LocalDate date = given.date().plusDays(given.time() == null ? daysIfDate : 0);
    return Refusal.required(
        name,
        given.toString(),
        _ -> new Dates.Written(date, given.time(), given.offset()).at(zone));
  }

  private static List<Booking> bookings(Search search) {
    Change.Cause cause = search.cause();
    if (cause == Change.Cause.LOAD) {
      return List.of();
    }
    if (cause == Change.Cause.REPLAY) {
      return LedgerTable.newestReplayed(search.tx(), search.range(), search.rows());
    }
    Booking.Kind kind = cause == null ? null : Booking.Kind.valueOf(cause.name());
    return LedgerTable.newest(search.tx(), search.range(), kind, search.rows());
  }

  private static List<Change> differences(Search search) {
    List<Change> found = new ArrayList<>();
    if (!search.wants(Change.Cause.LOAD) && !search.wants(Change.Cause.REPLAY)) {
      return found;
    }
    // The page before may have ended within a chunk, so the range takes in that chunk too.
    LedgerTable.Range range =
        search.range().before(search.last().bookedAt(), search.last().nodeId() + 1);
    List<DifferenceTable.Booked> chunks;
    do {
      chunks = DifferenceTable.newest(search.tx(), range, CHUNKS_PER_QUERY);
      for (DifferenceTable.Booked chunk : chunks) {
        addChanges(search, chunk, found);
        if (found.size() >= search.rows()) {
          return found;
        }
        range = range.before(chunk.bookedAt(), chunk.nodeId());
      }
    } while (chunks.size() == CHUNKS_PER_QUERY);
    return found;
  }

  private static void addChanges(Search search, DifferenceTable.Booked chunk, List<Change> found) {
    String itemId = search.range().itemId();
    List<Difference> differences =
        DifferenceTable.read(search.tx(), chunk.loadId(), chunk.number());
    Optional<Load> load = search.tx().find(Load.class, chunk.loadId());
    for (int i = 0; i < differences.size() && load.isPresent(); i++) {
      Change.Place place = new Change.Place(chunk.bookedAt(), chunk.nodeId(), i);
      Difference difference = differences.get(i);
      if ((itemId == null || itemId.equals(difference.key().itemId()))
          && Change.Place.NEWEST_FIRST.compare(place, search.last()) > 0) {
        Change change = Change.of(place, load.get(), difference);
        if (search.wants(change.cause())) {
          found.add(change);
        }
      }
    }
  }
}
