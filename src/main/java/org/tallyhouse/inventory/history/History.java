package org.tallyhouse.inventory.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.node.TimeLimits;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Dates;

/** Merges the ledger of adjustments with the differences of loads, newest first. */
@Service
@Exported
public class History {
  private static final int CHUNKS_PER_QUERY = 50;

  /**
   * Which changes are meant. Null matches all. The period is that of booking, so that one that has
   * been posted never changes. A time with no offset is the node's, and {@code to} ends before its
   * time or, if it is a date, after that day.
   */
  public record Filter(
      @Nullable String shipNode,
      @Nullable String itemId,
      Dates.@Nullable Written from,
      Dates.@Nullable Written to,
      Change.@Nullable Cause cause) {}

  /** A search of one node, or with none of all. */
  private record Search(
      Transaction tx,
      @Nullable ShipNode node,
      @Nullable String itemId,
      Change.@Nullable Cause cause,
      Instant from,
      int rows) {

    boolean wants(Change.Cause other) {
      return cause == null || cause == other;
    }

    /** The conditions on rows that come after a place, or with {@code <=} at it too. */
    Where after(Change.Place place, String comparison) {
      return new Where()
          .and("node_id = ?", node == null ? null : node.id())
          .and("booked_at >= ?", from)
          .and("booked_at <= ?", place.bookedAt())
          .andBoth(
              "(booked_at < ? OR node_id " + comparison + " ?)", place.bookedAt(), place.nodeId());
    }
  }

  private final Database database;
  private final TimeLimits limits;

  @Inject
  public History(Database database, TimeLimits limits) {
    this.database = database;
    this.limits = limits;
  }

  public Page<Change> list(Filter filter, Paging paging) {
    return paging.page(
        database.get(tx -> find(tx, filter, paging)),
        change ->
            List.of(
                Micros.of(change.place().bookedAt()),
                change.place().nodeId(),
                change.place().index()));
  }

  private List<Change> find(Transaction tx, Filter filter, Paging paging) {
    List<ShipNode> nodes = ShipNodeTable.list(tx, filter.shipNode(), "");
    ZoneId zone = limits.zone(nodes.stream().filter(node -> filter.shipNode() != null).findAny());
    Instant from = filter.from() == null ? Instant.EPOCH : moment("from", filter.from(), zone, 0);
    Instant to = filter.to() == null ? LedgerTable.END : moment("to", filter.to(), zone, 1);
    Change.Place last =
        new Change.Place(
            Micros.toInstant(paging.number(0, Micros.of(to))),
            (int) paging.number(1, 0),
            (int) paging.number(2, 0));
    Map<Integer, String> names =
        nodes.stream().collect(Collectors.toMap(ShipNode::id, ShipNode::name));

    List<Search> searches =
        filter.shipNode() == null && filter.itemId() == null
            ? List.of(new Search(tx, null, null, filter.cause(), from, paging.fetch()))
            : nodes.stream()
                .map(
                    node ->
                        new Search(tx, node, filter.itemId(), filter.cause(), from, paging.fetch()))
                .toList();
    List<Change> found = new ArrayList<>();
    for (Search search : searches) {
      for (Booking booking : bookings(search, last)) {
        found.add(
            Change.of(
                names.computeIfAbsent(booking.nodeId(), id -> ShipNodeTable.get(tx, id).name()),
                booking));
      }
      found.addAll(differences(search, last));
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
        text -> new Dates.Written(date, given.time(), given.offset()).at(zone));
  }

  private static List<Booking> bookings(Search search, Change.Place last) {
    if (search.cause() == Change.Cause.LOAD) {
      return List.of();
    }
    String index = search.node() == null ? "time" : search.itemId() == null ? "node" : "item";
    Where where = search.after(last, "<").and("item_id = ?", search.itemId());
    if (search.cause() == Change.Cause.REPLAY) {
      where.and("row_role = ?", Booking.Role.REPLAY);
    } else {
      where.and("kind = ? AND (row_role IS NULL OR row_role <> 'REPLAY')", search.cause());
    }
    return LedgerTable.newest(search.tx(), "adjustment_" + index, where, search.rows());
  }

  private static List<Change> differences(Search search, Change.Place last) {
    if (!search.wants(Change.Cause.LOAD) && !search.wants(Change.Cause.REPLAY)) {
      return List.of();
    }
    String index = search.node() == null ? "difference_chunk_time" : "difference_chunk_node";
    byte[] item = search.itemId() == null ? null : search.itemId().getBytes(UTF_8);
    List<Change> found = new ArrayList<>();
    Where where = search.after(last, "<=");
    while (true) {
      List<DifferenceTable.Booked> chunks =
          DifferenceTable.newest(
              search.tx(),
              index,
              where.and("first_item <= ?", item).and("last_item >= ?", item),
              CHUNKS_PER_QUERY);
      for (DifferenceTable.Booked chunk : chunks) {
        addChanges(search, chunk, last, found);
        if (found.size() >= search.rows()) {
          return found;
        }
        where = search.after(new Change.Place(chunk.bookedAt(), chunk.nodeId(), 0), "<");
      }
      if (chunks.size() < CHUNKS_PER_QUERY) {
        return found;
      }
    }
  }

  private static void addChanges(
      Search search, DifferenceTable.Booked chunk, Change.Place last, List<Change> found) {
    List<Difference> differences =
        DifferenceTable.read(search.tx(), chunk.loadId(), chunk.number());
    Optional<Load> load = search.tx().find(Load.class, chunk.loadId());
    for (int i = 0; i < differences.size() && load.isPresent(); i++) {
      Change.Place place = new Change.Place(chunk.bookedAt(), chunk.nodeId(), i);
      Difference difference = differences.get(i);
      if ((search.itemId() == null || search.itemId().equals(difference.key().itemId()))
          && Change.Place.NEWEST_FIRST.compare(place, last) > 0) {
        Optional.of(Change.of(place, load.get(), difference))
            .filter(change -> search.wants(change.cause()))
            .ifPresent(found::add);
      }
    }
  }
}
