package org.tallyhouse.inventory.stock.store;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.supply.Provisional;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.BulkTable;
import org.tallyhouse.platform.db.InList;
import org.tallyhouse.platform.db.SqlType;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * The table supply. Only the {@link StockWriter} writes to it.
 *
 * <p>A supply is identified by its node, its item and its attributes. The attributes are too long
 * for an index, so the index has 64 bits of the key's hash in their place, as key_hash. That only
 * helps to find a row: every update and delete compares the attributes as well. If two supplies of
 * an item have the same hash, the second is stored under the next free key_hash, and is found by
 * its attributes alone.
 */
public final class SupplyTable {
  private static final String COLUMNS = "SELECT item_id, attributes, quantity, availability, flags";
  private static final String OF_NODE =
      " FROM supply" + Where.using("supply_key") + "WHERE node_id = ?";
  private static final String BY_INDEX = COLUMNS + OF_NODE;
  private static final String BY_TABLE_SCAN =
      COLUMNS + " FROM supply" + Where.using("null") + "WHERE node_id = ?";
  private static final String WITH_KEY_HASH = COLUMNS + ", key_hash, changed_at" + OF_NODE;
  private static final String FIRST_ROWS =
      " ORDER BY node_id, item_id, key_hash FETCH FIRST ? ROWS ONLY";
  private static final String ZERO_SINCE =
      " AND quantity = 0 AND availability = 'TRACK' AND changed_at < ?";
  private static final long LARGE_NODE = 50_000;

  /**
   * The flags of a supply that has only ever been listed with 0. Users do not see it. It has a row
   * because an adjustment that names no unit or class must know that the item has this one. All
   * other flags are those of {@link Provisional}.
   */
  private static final int NEVER_STOCKED = 16;

  private static final String IS_VISIBLE = "(flags IS NULL OR flags <> " + NEVER_STOCKED + ")";
  private static final String VISIBLE = " AND " + IS_VISIBLE;

  /** A place in the order of a node's supplies, after which a list goes on. */
  public record Position(String itemId, long keyHash) {
    public static final Position START = before("");

    static Position before(String itemId) {
      return new Position(itemId, Long.MIN_VALUE);
    }
  }

  /** A supply, the key_hash under which it is stored, and the booking time of its last change. */
  public record Row(Supply supply, long keyHash, Instant changedAt) {
    public Position position() {
      return new Position(supply.key().itemId(), keyHash);
    }
  }

  private SupplyTable() {}

  /** Streams all supplies of some items, in no order. */
  public static void forEachOfItems(
      Transaction tx, ShipNode node, Collection<String> itemIds, Consumer<Supply> consumer) {
    InList.eachByLaterColumn(
        tx, BY_INDEX + " AND item_id", itemIds, row -> consumer.accept(read(row)), node.id());
  }

  /** All supplies of some items, by ItemID. An item with none has no entry. */
  public static Map<String, List<Supply>> byItem(
      Transaction tx, ShipNode node, Collection<String> itemIds) {
    Map<String, List<Supply>> byItem = new HashMap<>();
    forEachOfItems(
        tx,
        node,
        itemIds,
        supply ->
            byItem.computeIfAbsent(supply.key().itemId(), _ -> new ArrayList<>()).add(supply));
    return byItem;
  }

  /** Streams the supplies that users see of some items at some nodes, each with its node's id. */
  public static void forEachAt(
      Transaction tx,
      List<Integer> nodeIds,
      List<String> itemIds,
      ObjIntConsumer<Supply> consumer) {
    InList.eachPair(
        tx,
        COLUMNS
            + ", node_id FROM supply"
            + Where.using("supply_key")
            + "WHERE "
            + IS_VISIBLE
            + " AND",
        "node_id",
        nodeIds,
        "item_id",
        itemIds,
        row -> consumer.accept(read(row), row.getInt(6)));
  }

  /** One of a node's supplies that is not zero or not tracked, if it has any. */
  public static Optional<Supply> anyInStock(Transaction tx, ShipNode node) {
    String sql = BY_INDEX + " AND (quantity <> 0 OR availability <> 'TRACK')" + Where.first(1);
    return tx.one(sql, SupplyTable::read, node.id());
  }

  /**
   * The next supplies after a position that users see.
   *
   * @param itemId the only item to list; null for all
   * @param belowZero whether to list only the supplies whose quantity is negative
   */
  public static List<Row> page(
      Transaction tx,
      ShipNode node,
      @Nullable String itemId,
      boolean belowZero,
      Position after,
      int limit) {
    // This reads two ranges of the index. With one, each page would read all lots of its first item
    // again.
    String select = WITH_KEY_HASH + (belowZero ? " AND quantity < 0" : VISIBLE);
    String first = requireNonNullElse(itemId, after.itemId());
    String restOfItem = select + " AND item_id = ? AND key_hash > ?" + FIRST_ROWS;
    List<Row> page =
        new ArrayList<>(
            tx.list(restOfItem, SupplyTable::readRow, node.id(), first, after.keyHash(), limit));
    if (itemId == null && page.size() < limit) {
      String laterItems = select + " AND item_id > ?" + FIRST_ROWS;
      page.addAll(tx.list(laterItems, SupplyTable::readRow, node.id(), first, limit - page.size()));
    }
    return page;
  }

  /**
   * The next supplies after a position that have had quantity 0 and availability TRACK since a
   * time.
   */
  public static List<Row> zeroSince(
      Transaction tx, ShipNode node, Instant time, Position after, int limit) {
    String sql =
        WITH_KEY_HASH
            + " AND item_id >= ? AND (item_id > ? OR key_hash > ?)"
            + ZERO_SINCE
            + FIRST_ROWS;
    return tx.list(
        sql,
        SupplyTable::readRow,
        node.id(),
        after.itemId(),
        after.itemId(),
        after.keyHash(),
        time,
        limit);
  }

  /** Streams all of a node's supplies, in no order. */
  public static void scan(Transaction tx, ShipNode node, Consumer<Supply> consumer) {
    // Going through the index costs several times as much for each row as reading the table.
    long supplies = NodeStockTable.read(tx, node).supplies();
    boolean muchOfTable =
        supplies > LARGE_NODE && supplies * 4 > NodeStockTable.suppliesOfAllNodes(tx);
    tx.each(muchOfTable ? BY_TABLE_SCAN : BY_INDEX, row -> consumer.accept(read(row)), node.id());
  }

  /** Stores supplies that have no row. */
  static void insert(StockWriter stock, List<Supply> supplies) {
    ToIntFunction<Supply> flags =
        supply -> supply.equals(Supply.none(supply.key())) ? NEVER_STOCKED : flags(supply);
    if (!table(stock, flags, SupplyTable::hash).insertUnlessDuplicate(stock.tx(), supplies)) {
      for (Supply supply : supplies) {
        long keyHash = freeKeyHash(stock, supply);
        table(stock, flags, _ -> keyHash).insert(stock.tx(), List.of(supply));
      }
    }
  }

  /** The first key_hash, from a supply's own hash on, that no other supply of its item has. */
  private static long freeKeyHash(StockWriter stock, Supply supply) {
    String taken = "SELECT 1" + OF_NODE + " AND item_id = ? AND key_hash = ? AND attributes <> ?";
    SupplyKey key = supply.key();
    long keyHash = hash(supply);
    while (stock.tx().number(taken, stock.node().id(), key.itemId(), keyHash, key.attributes())
        == 1) {
      keyHash++;
    }
    return keyHash;
  }

  /** Updates the rows of supplies, and returns those supplies that have none. */
  static List<Supply> update(StockWriter stock, List<Supply> supplies) {
    List<Supply> missing = new ArrayList<>();
    for (Supply supply :
        table(stock, SupplyTable::flags, SupplyTable::hash).update(stock.tx(), supplies)) {
      findByAttributes(stock, supply)
          .ifPresentOrElse(
              row -> row.update(stock.tx(), List.of(supply)), () -> missing.add(supply));
    }
    return missing;
  }

  /** Deletes supplies that have a row. */
  static void delete(StockWriter stock, List<Supply> supplies) {
    if (table(stock, SupplyTable::flags, SupplyTable::hash).delete(stock.tx(), supplies)
        < supplies.size()) {
      for (Supply supply : supplies) {
        findByAttributes(stock, supply).ifPresent(row -> row.delete(stock.tx(), List.of(supply)));
      }
    }
  }

  /**
   * Looks for a supply among all rows of its item. If it is there, this returns the table set to
   * that row's key_hash.
   */
  private static Optional<BulkTable<Supply>> findByAttributes(StockWriter stock, Supply supply) {
    String sql = "SELECT key_hash" + OF_NODE + " AND item_id = ? AND attributes = ?";
    SupplyKey key = supply.key();
    return stock
        .tx()
        .one(sql, row -> row.getLong(1), stock.node().id(), key.itemId(), key.attributes())
        .map(keyHash -> table(stock, SupplyTable::flags, _ -> keyHash));
  }

  /**
   * Deletes those of some rows that are still as {@link #zeroSince} found them, and returns how
   * many.
   */
  static int deleteIfZeroSince(StockWriter stock, List<Row> rows, Instant time) {
    String sql =
        "DELETE FROM supply WHERE node_id = ? AND item_id = ? AND key_hash = ? AND attributes = ?"
            + ZERO_SINCE;
    int[] counts =
        stock
            .tx()
            .batch(
                sql,
                rows,
                row -> {
                  SupplyKey key = row.supply().key();
                  return Transaction.values(
                      stock.node().id(), key.itemId(), row.keyHash(), key.attributes(), time);
                });
    return IntStream.of(counts).sum();
  }

  private static BulkTable<Supply> table(
      StockWriter stock, ToIntFunction<Supply> flags, ToLongFunction<Supply> keyHash) {
    long bookedAt = Micros.of(stock.lastBookedAt());
    return new BulkTable<Supply>("supply")
        .column("quantity", SqlType.BIGINT, Supply::quantity)
        .column("availability", SqlType.TEXT, Supply::availability)
        .column("flags", SqlType.INTEGER, flags::applyAsInt)
        .column("changed_at", SqlType.BIGINT, _ -> bookedAt)
        .key("node_id", SqlType.INTEGER, _ -> stock.node().id())
        .key("item_id", SqlType.TEXT, supply -> supply.key().itemId())
        .key("key_hash", SqlType.BIGINT, keyHash::applyAsLong)
        .key("attributes", SqlType.TEXT, supply -> supply.key().attributes());
  }

  private static long hash(Supply supply) {
    return supply.key().id().high();
  }

  private static int flags(Supply supply) {
    return Provisional.toFlags(supply.provisional());
  }

  private static Row readRow(ResultSet row) throws SQLException {
    return new Row(read(row), row.getLong(6), Micros.toInstant(row.getLong(7)));
  }

  private static Supply read(ResultSet row) throws SQLException {
    return new Supply(
        SupplyKey.of(row.getString(1), row.getString(2)),
        row.getLong(3),
        row.getString(4),
        Provisional.ofFlags(row.getInt(5)));
  }
}
