package org.tallyhouse.inventory.changes;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.PageBuilder;

/** Reads a {@link FeedPosition.Window} in the order of booking times. */
final class WindowReader {
  /** A key's bytes count this many times against a page's size, since JSON can write one in six. */
  private static final int BYTES_PER_KEY_BYTE = 8;

  private static final int FEWEST_ENTRIES = 2;
  private static final int USUAL_ENTRIES = 100;

  /** A chunk of no more differences than this is not cached. */
  private static final int WORTH_KEEPING = 100;

  private final BiFunction<Transaction, Integer, String> nodeNames;

  /** A chunk never changes, and a reader with small pages comes back to it many times. */
  private final Cache<FeedTable.Chunk, List<Difference>> chunks =
      Caffeine.newBuilder()
          .maximumSize(8)
          .softValues()
          .expireAfterAccess(Duration.ofMinutes(1))
          .build();

  WindowReader(BiFunction<Transaction, Integer, String> nodeNames) {
    this.nodeNames = nodeNames;
  }

  /**
   * Adds changes to a page until that is full or the window ends, and returns the position then.
   *
   * @param nodeIds the wanted nodes that have booked anything in the window
   */
  FeedPosition read(
      Transaction tx,
      HighWaterMarks after,
      FeedPosition.Window window,
      List<Integer> nodeIds,
      PageBuilder<StockChange> page) {
    HighWaterMarks upTo = window.upTo();
    Set<Integer> wanted = Set.copyOf(nodeIds);
    long end = nodeIds.stream().mapToLong(upTo::of).max().orElse(-1);
    long time = window.time();
    int nodeId = window.nodeId();
    // Within a chunk, the rest of that is likely to fill the page.
    int rows = window.index() > 0 ? FEWEST_ENTRIES : page.limit() + 1;

    for (boolean more = time <= end; more; rows = Math.max(page.limit() + 1, USUAL_ENTRIES)) {
      List<FeedTable.Entry> entries = FeedTable.oldest(tx, nodeIds, time, nodeId, end, rows);
      for (FeedTable.Entry entry : entries) {
        time = entry.time();
        nodeId = entry.nodeId();
        if (wanted.contains(nodeId) && time > after.of(nodeId) && time <= upTo.of(nodeId)) {
          boolean begun = time == window.time() && nodeId == window.nodeId();
          int index = offer(tx, entry, begun ? Math.max(0, window.index()) : 0, page);
          if (page.isFull()) {
            return new FeedPosition(after, new FeedPosition.Window(upTo, time, nodeId, index));
          }
        }
      }
      nodeId++;
      more = entries.size() == rows;
    }
    return new FeedPosition(upTo);
  }

  /** Offers an entry's changes from an index on. Returns the index of the one that did not fit. */
  private int offer(
      Transaction tx, FeedTable.Entry entry, int from, PageBuilder<StockChange> page) {
    String shipNode = nodeNames.apply(tx, entry.nodeId());
    Instant time = Micros.toInstant(entry.time());
    if (entry instanceof FeedTable.Booked row) {
      if (!row.before().equals(row.after())) {
        offer(
            new StockChange(shipNode, row.after(), row.before().quantity(), row.cause(), time),
            page);
      }
      return 0;
    }
    List<Difference> differences = differences(tx, (FeedTable.Chunk) entry);
    for (int index = from; index < differences.size(); index++) {
      Difference difference = differences.get(index);
      offer(
          new StockChange(
              shipNode,
              new Supply(difference.key(), difference.quantity(), difference.availability()),
              difference.held(),
              difference.kind() == Difference.Kind.REPLAY
                  ? StockChange.Cause.REPLAY
                  : StockChange.Cause.LOAD,
              time),
          page);
      if (page.isFull()) {
        return index;
      }
    }
    return 0;
  }

  private static void offer(StockChange change, PageBuilder<StockChange> page) {
    page.offer(change, (long) change.supply().key().bytes().length * BYTES_PER_KEY_BYTE);
  }

  private List<Difference> differences(Transaction tx, FeedTable.Chunk chunk) {
    List<Difference> differences = chunks.getIfPresent(chunk);
    if (differences == null) {
      differences = DifferenceTable.read(tx, chunk.loadId(), chunk.number());
      if (differences.size() > WORTH_KEEPING) {
        chunks.put(chunk, differences);
      }
    }
    return differences;
  }
}
