package org.tallyhouse.inventory.changes;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.store.Supplies;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/**
 * An export of supplies whose cursor lasts: first all supplies, and then those that have changed
 * since that began.
 */
@Service
@Exported
public class StockExport {
  /** While all supplies are listed, a cursor is the list's and the feed's, joined by this. */
  private static final String JOINT = ".";

  /** Supplies as they stand or stood, and the cursor after them. */
  public record Part(List<Supplies.Row> rows, String cursor, boolean hasMore) {}

  private final Database database;
  private final Supplies supplies;
  private final ChangeFeed feed;
  private final FeedCursors cursors;

  @Inject
  public StockExport(Database database, Supplies supplies, ChangeFeed feed, FeedCursors cursors) {
    this.database = database;
    this.supplies = supplies;
    this.feed = feed;
    this.cursors = cursors;
  }

  /** The next part. With a cursor, the time at which the export began no longer matters. */
  public Part next(
      Caller reader, @Nullable Instant changedSince, @Nullable String cursor, int limit) {
    if (cursor == null && changedSince != null) {
      return changes(reader, tx -> feed.since(tx, changedSince), limit);
    }
    if (cursor == null) {
      return all(reader, null, database.get(tx -> cursors.encode(tx, reader, feed.now(tx))), limit);
    }
    int joint = cursor.indexOf(JOINT);
    return joint < 0
        ? changes(reader, tx -> cursors.decode(tx, cursor), limit)
        : all(reader, cursor.substring(0, joint), cursor.substring(joint + 1), limit);
  }

  private Part all(Caller reader, @Nullable String after, String feedCursor, int limit) {
    Page<Supplies.Row> page =
        supplies.list(reader, Supplies.Filter.of(null, null), Paging.of(limit, after));
    return page.next() == null
        ? new Part(page.items(), feedCursor, hasChanges(reader, feedCursor))
        : new Part(page.items(), page.next() + JOINT + feedCursor, true);
  }

  private boolean hasChanges(Caller reader, String feedCursor) {
    return database.get(
        tx -> feed.open(tx, cursors.decode(tx, feedCursor), reader.shipNodes()).hasMore());
  }

  /**
   * A page of all supplies, as entries of the feed.
   *
   * <p>They are dated no earlier than when they were asked for, so that they also replace a change
   * that a restore has undone. Each node first takes that as a booking time, so whatever the page
   * does not show yet gets a later one.
   */
  public Page<StockChange> resend(Caller reader, Instant askedAt, Paging paging) {
    HighWaterMarks marks = database.get(feed::committed);
    Set<String> reached = new HashSet<>();
    for (ShipNode node : database.get(tx -> ShipNodeTable.list(tx, null, ""))) {
      if (reader.mayUse(node.name())) {
        if (marks.of(node.id()) < Micros.of(askedAt)) {
          database.run(tx -> StockWriter.run(tx, node, stock -> stock.nextBookingTime(askedAt)));
        }
        reached.add(node.name());
      }
    }
    return supplies
        .list(reader, Supplies.Filter.of(null, null), paging)
        .map(row ->
            StockChange.resent(
                row,
                reached.contains(row.shipNode()) && askedAt.isAfter(row.changedAt())
                    ? askedAt
                    : row.changedAt()));
  }

  private Part changes(Caller reader, Function<Transaction, FeedPosition> from, int limit) {
    return database.get(tx -> {
      FeedPage page = feed.read(tx, from.apply(tx), reader.shipNodes(), limit);
      return new Part(
          lastOfEach(page.changes()),
          cursors.encode(tx, reader, page.next()),
          page.next().hasMore());
    });
  }

  /** A client may import a page as one batch, in which no key may come twice. */
  private static List<Supplies.Row> lastOfEach(List<StockChange> changes) {
    record Place(String shipNode, SupplyKey key) {}
    Map<Place, Supplies.Row> rows = new LinkedHashMap<>();
    for (StockChange change : changes) {
      Place place = new Place(change.shipNode(), change.supply().key());
      rows.remove(place);
      rows.put(place, new Supplies.Row(change.shipNode(), change.supply(), change.time()));
    }
    return List.copyOf(rows.values());
  }
}
