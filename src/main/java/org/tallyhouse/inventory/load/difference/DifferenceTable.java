package org.tallyhouse.inventory.load.difference;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ws.rs.DELETE;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.packing.Compression;

/**
 * The table difference_chunk. Each row holds the differences of one step of a sync, compressed. It
 * also names its first and last item, so that the history of one item has to open only about one
 * row for each load.
 */
public final class DifferenceTable {
  /** The heap for unpacking one row, which a page of even one difference has to do. */
  public static final int CHUNK_HEAP_MEGABYTES = 8;

  private static final String INSERT =
      """
      INSERT INTO difference_chunk
        (load_id, chunk_no, node_id, booked_at, first_item, last_item, largest, changes, differences)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)\
      """;
  private static final String OF_LOAD =
      " FROM difference_chunk" + Where.using("difference_chunk_key") + "WHERE load_id = ?";

  private static final String DELETE =
      "DELETE FROM difference_chunk WHERE load_id = ? AND chunk_no = ?";

  /** The address and booking time of a chunk that has changed stock. */
  public record Booked(long loadId, int number, int nodeId, Instant bookedAt) {}

  /** A chunk, and the size of its largest change. */
  public record Sized(int number, long largest) {}

  /** Differences in the order of their keys, with their stored form. */
  @SuppressWarnings("ArrayRecordComponent") // Only read.
  public record Chunk(List<Difference> differences, byte[] bytes) {
    public static Chunk of(List<Difference> differences) {
      return new Chunk(differences, differences.isEmpty() ? new byte[0] : pack(differences));
    }

    /** The differences that users see, which can be none. */
    public List<Difference> visible() {
      return DifferenceTable.visible(differences);
    }
  }

  private DifferenceTable() {}

  /**
   * Stores a chunk, which must not be empty.
   *
   * @param bookedAt null for a preview
   */
  public static void insert(
      Transaction tx,
      long loadId,
      int number,
      ShipNode node,
      @Nullable Instant bookedAt,
      Chunk chunk) {
    List<Difference> differences = chunk.differences();
    tx.update(
        INSERT,
        loadId,
        number,
        node.id(),
        bookedAt,
        differences.getFirst().key().itemId().getBytes(UTF_8),
        differences.getLast().key().itemId().getBytes(UTF_8),
        differences.stream().mapToLong(Difference::size).max().orElseThrow(),
        chunk.visible().size(),
        chunk.bytes());
  }

  /** The differences of a chunk that users see, which can be none. */
  public static List<Difference> read(Transaction tx, long loadId, int number) {
    return visible(readAll(tx, loadId, number));
  }

  private static List<Difference> visible(List<Difference> chunk) {
    return chunk.stream().filter(Difference::changes).toList();
  }

  private static List<Difference> readAll(Transaction tx, long loadId, int number) {
    return tx.one(
            "SELECT differences" + OF_LOAD + " AND chunk_no = ?",
            row -> row.getBytes(1),
            loadId,
            number)
        .map(DifferenceTable::unpack)
        .orElse(List.of());
  }

  /** Streams all differences of a load, including the new supplies at 0 that users do not see. */
  public static void forEach(Transaction tx, long loadId, Consumer<Difference> consumer) {
    numbers(tx, loadId).forEach(number -> readAll(tx, loadId, number).forEach(consumer));
  }

  private static List<Integer> numbers(Transaction tx, long loadId) {
    return tx.list("SELECT chunk_no" + OF_LOAD, row -> row.getInt(1), loadId);
  }

  /**
   * Streams what some loads have recorded for some items, in the order in which it was booked.
   *
   * @param from a time before which none of the loads was counted
   */
  public static void forEachApplied(
      Transaction tx,
      ShipNode node,
      Instant from,
      Set<Long> loadIds,
      Set<String> itemIds,
      BiConsumer<Long, Difference> consumer) {
    TreeSet<SupplyKey> items =
        itemIds.stream().map(SupplyKey::ofItem).collect(Collectors.toCollection(TreeSet::new));
    List<Booked> chunks = new ArrayList<>();
    tx.each(
        "SELECT load_id, chunk_no, node_id, booked_at, first_item, last_item FROM difference_chunk"
            + Where.using("difference_chunk_node")
            + "WHERE node_id = ? AND booked_at >= ? AND first_item <= ? AND last_item >= ?",
        row -> {
          if (loadIds.contains(row.getLong(1))
              && !items
                  .subSet(
                      new SupplyKey(row.getBytes(5)), true, new SupplyKey(row.getBytes(6)), true)
                  .isEmpty()) {
            chunks.add(booked(row));
          }
        },
        node.id(),
        from,
        items.last().bytes(),
        items.first().bytes());
    chunks.sort(Comparator.comparing(Booked::bookedAt));
    for (Booked chunk : chunks) {
      readAll(tx, chunk.loadId(), chunk.number()).stream()
          .filter(difference -> itemIds.contains(difference.key().itemId()))
          .forEach(difference -> consumer.accept(chunk.loadId(), difference));
    }
  }

  private static Booked booked(ResultSet row) throws SQLException {
    return new Booked(
        row.getLong(1), row.getInt(2), row.getInt(3), Micros.toInstant(row.getLong(4)));
  }

  /** The newest chunks in a range of the history that have changed stock, and can hold its item. */
  public static List<Booked> newest(Transaction tx, LedgerTable.Range range, int rows) {
    String index = range.node() == null ? "difference_chunk_time" : "difference_chunk_node";
    byte[] item = range.itemId() == null ? null : range.itemId().getBytes(UTF_8);
    Where where = range.where().and("first_item <= ?", item).and("last_item >= ?", item);
    return tx.list(
        "SELECT load_id, chunk_no, node_id, booked_at FROM difference_chunk"
            + Where.using(index)
            + where.sql()
            + "ORDER BY booked_at DESC, node_id DESC"
            + Where.first(rows),
        DifferenceTable::booked,
        where.parameters());
  }

  /**
   * The chunks of a load that can hold an item whose id starts with a text, ordered by their
   * largest change.
   */
  public static List<Sized> largestFirst(Transaction tx, long loadId, String itemPrefix) {
    byte[] from = itemPrefix.getBytes(UTF_8);
    byte[] to = Arrays.copyOf(from, from.length + 1);
    to[from.length] = (byte) 0xFF;
    return tx.list(
        "SELECT chunk_no, largest FROM difference_chunk"
            + Where.using("difference_chunk_size")
            + "WHERE load_id = ? AND first_item < ? AND last_item >= ? ORDER BY largest DESC, chunk_no",
        row -> new Sized(row.getInt(1), row.getLong(2)),
        loadId,
        to,
        from);
  }

  /** The last chunk of a load that has changed stock, if it has one. */
  public static Optional<Booked> lastBooked(Transaction tx, long loadId) {
    String sql = "SELECT load_id, chunk_no, node_id, booked_at" + OF_LOAD + " AND booked_at > 0";
    return tx.list(sql, DifferenceTable::booked, loadId).stream()
        .max(Comparator.comparing(Booked::bookedAt));
  }

  public static void delete(Transaction tx, long loadId) {
    tx.batch(DELETE, numbers(tx, loadId), number -> Transaction.values(loadId, number));
  }

  private static byte[] pack(List<Difference> chunk) {
    try (Compression compression = new Compression()) {
      return compression.pack(Difference.pack(chunk));
    }
  }

  private static List<Difference> unpack(byte[] bytes) {
    try {
      return Difference.unpack(Compression.unpack(bytes, Integer.MAX_VALUE));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
