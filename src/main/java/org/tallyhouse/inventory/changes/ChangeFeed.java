package org.tallyhouse.inventory.changes;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.difference.DifferenceTable;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.store.NodeStockTable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.paging.PageBuilder;

/**
 * Reads every change of stock, from the ledger and the differences that are stored anyway.
 *
 * <p>A reader takes the nodes' committed {@link HighWaterMarks}, and reads the window between the
 * marks that it had and those. A change that commits late lies beyond its node's mark, and so comes
 * with the next window. Writers do nothing for the feed, and never wait for each other's nodes.
 *
 * <p>Wherever a set of ship nodes is taken, the empty set stands for all.
 */
@Service
@Exported
public final class ChangeFeed {
  /** The heap for reading one page, which may have to unpack a chunk of differences. */
  public static final int HEAP_MEGABYTES = DifferenceTable.CHUNK_HEAP_MEGABYTES + 4;

  /**
   * What a reader has yet to read.
   *
   * @param since when the first of that was booked; null if there is nothing
   */
  public record Backlog(long changes, @Nullable Instant since) {}

  /** A node is never renamed or deleted. */
  private final Map<Integer, String> nodeNames = new ConcurrentHashMap<>();

  private final WindowReader windows = new WindowReader(this::nodeName);

  /** The position after all changes that have been committed. */
  public FeedPosition now(Transaction tx) {
    return new FeedPosition(committed(tx));
  }

  public HighWaterMarks committed(Transaction tx) {
    return new HighWaterMarks(NodeStockTable.lastBookingTimes(tx));
  }

  /** The position before the oldest change from which all later ones of its node are kept. */
  FeedPosition oldest(Transaction tx) {
    return new FeedPosition(
        FeedPurgeTable.read(tx), new FeedPosition.Window(committed(tx), 0, 0, 0));
  }

  /** The position before the first change that was booked at a time or later. */
  FeedPosition since(Transaction tx, Instant time) {
    return new FeedPosition(committed(tx).atMost(Math.max(0, Micros.of(time) - 1)));
  }

  /** The next changes, as far as they have been committed. */
  public FeedPage read(Transaction tx, FeedPosition from, Set<String> shipNodes, int limit) {
    PageBuilder<StockChange> page = new PageBuilder<>(limit);
    FeedPosition next = readWindow(tx, from, shipNodes, page);
    if (!next.hasMore()) {
      next = readWindow(tx, open(tx, next, shipNodes), shipNodes, page);
    }
    return new FeedPage(page.rows(), next);
  }

  /** The next changes of a position's {@link #open} window. They are the same each time. */
  public FeedPage readWindow(Transaction tx, FeedPosition from, Set<String> shipNodes, int limit) {
    PageBuilder<StockChange> page = new PageBuilder<>(limit);
    FeedPosition next = readWindow(tx, from, shipNodes, page);
    return new FeedPage(page.rows(), next);
  }

  private FeedPosition readWindow(
      Transaction tx, FeedPosition from, Set<String> shipNodes, PageBuilder<StockChange> page) {
    FeedPosition.Window window = from.window();
    if (window == null) {
      return from;
    }
    List<Integer> nodeIds = changed(tx, from.read(), window.upTo(), shipNodes);
    FeedPosition next = windows.read(tx, from.read(), window, nodeIds, page);
    requireKept(tx, from, nodeIds);
    return next;
  }

  /** Gives a position a window on what has been committed since, unless it has one. */
  public FeedPosition open(Transaction tx, FeedPosition position, Set<String> shipNodes) {
    if (position.hasMore()) {
      return position;
    }
    HighWaterMarks read = position.read();
    HighWaterMarks upTo = committed(tx);
    if (!read.aheadOf(upTo).isEmpty()) {
      throw undone();
    }
    List<Integer> nodeIds = changed(tx, read, upTo, shipNodes);
    OptionalLong first = firstEntry(tx, position, upTo, nodeIds);
    requireKept(tx, position, nodeIds);
    return first.isPresent()
        ? new FeedPosition(read, new FeedPosition.Window(upTo, first.getAsLong(), 0, 0))
        : new FeedPosition(upTo);
  }

  private static OptionalLong firstEntry(
      Transaction tx, FeedPosition position, HighWaterMarks upTo, List<Integer> nodeIds) {
    long first = Long.MAX_VALUE;
    for (int nodeId : nodeIds) {
      long after = position.readThrough(nodeId);
      if (after < first) {
        first = FeedTable.first(tx, nodeId, after, Math.min(first, upTo.of(nodeId))).orElse(first);
      }
    }
    return first == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(first);
  }

  /** This is asked after the reading, so that it also sees a purge that ran meanwhile. */
  private static void requireKept(Transaction tx, FeedPosition position, List<Integer> nodeIds) {
    if (!nodeIds.isEmpty()) {
      HighWaterMarks purged = FeedPurgeTable.read(tx);
      if (nodeIds.stream().anyMatch(nodeId -> purged.of(nodeId) > position.readThrough(nodeId))) {
        throw expired();
      }
    }
  }

  static Refusal undone() {
    return new Refusal(
        Refusal.Kind.GONE,
        "This cursor has seen changes that the stock does not have: it is from before a restore, or from another installation. Begin again, and read all supplies.");
  }

  static Refusal expired() {
    return new Refusal(
        Refusal.Kind.GONE,
        "That is older than what is kept: changes since then have been purged. Begin again, and read all supplies.");
  }

  /** Whether a position may have changes to read, by some marks that have been committed. */
  public boolean isBehind(
      Transaction tx, FeedPosition position, HighWaterMarks committed, Set<String> shipNodes) {
    return position.hasMore() || !changed(tx, position.read(), committed, shipNodes).isEmpty();
  }

  public Backlog backlog(Transaction tx, FeedPosition position, Set<String> shipNodes) {
    HighWaterMarks upTo = committed(tx);
    List<Integer> nodeIds = changed(tx, position.read(), upTo, shipNodes);
    long changes = 0;
    for (int nodeId : nodeIds) {
      changes += FeedTable.count(tx, nodeId, position.readThrough(nodeId), upTo.of(nodeId));
    }
    FeedPosition.Window window = position.window();
    changes -= window != null && nodeIds.contains(window.nodeId()) ? window.index() : 0;
    return changes > 0
        ? new Backlog(changes, unreadSince(tx, position, shipNodes).orElse(null))
        : new Backlog(0, null);
  }

  /** The booking time of the first entry that a position has yet to read, if there is one. */
  public Optional<Instant> unreadSince(
      Transaction tx, FeedPosition position, Set<String> shipNodes) {
    HighWaterMarks upTo = committed(tx);
    return firstEntry(tx, position, upTo, changed(tx, position.read(), upTo, shipNodes)).stream()
        .mapToObj(Micros::toInstant)
        .findAny();
  }

  /** The ids of those of some nodes that have booked anything between two marks. */
  List<Integer> changed(
      Transaction tx, HighWaterMarks after, HighWaterMarks upTo, Set<String> shipNodes) {
    return upTo.aheadOf(after).stream().filter(among(tx, shipNodes)).toList();
  }

  /** Refuses names that no ship node can ever have, because they misspell a known one. */
  public void requireWellSpelled(Transaction tx, Set<String> shipNodes) {
    List<Problem> problems =
        shipNodes.stream().flatMap(name -> ShipNodeTable.misspelling(tx, name).stream()).toList();
    if (!problems.isEmpty()) {
      throw Refusal.invalid(problems);
    }
  }

  /** Tests whether a node's id is that of one of some nodes. */
  Predicate<Integer> among(Transaction tx, Set<String> shipNodes) {
    return nodeId -> shipNodes.isEmpty() || shipNodes.contains(nodeName(tx, nodeId));
  }

  String nodeName(Transaction tx, int nodeId) {
    if (!nodeNames.containsKey(nodeId)) {
      ShipNodeTable.list(tx, null, "").forEach(node -> nodeNames.put(node.id(), node.name()));
    }
    String name = nodeNames.get(nodeId);
    if (name == null) {
      throw expired();
    }
    return name;
  }
}
