package org.tallyhouse.inventory.stock.store;

import static java.util.Objects.requireNonNullElse;
import static org.tallyhouse.platform.db.Transaction.values;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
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

/** Reads and writes the rows of supply. Writing takes the node's lock and its booking time. */
public final class SupplyTable {
  private static final String COLUMNS =
      "SELECT item_id, attributes, quantity, availability, flags FROM supply";
  private static final String BY_INDEX = COLUMNS + Where.using("supply_key") + "WHERE node_id = ?";
  private static final String BY_TABLE_SCAN = COLUMNS + Where.using("null") + "WHERE node_id = ?";
  private static final String KEY = " AND item_id = ? AND key_hash = ?";
  private static final String AFTER = " AND item_id >= ? AND (item_id > ? OR key_hash > ?)";
  private static final String ORDER = " ORDER BY node_id, item_id, key_hash";
  private static final String ZERO =
      " AND quantity = 0 AND availability = 'TRACK' AND changed_at < ?";
  private static final String DELETE_ZERO = "DELETE FROM supply WHERE node_id = ?" + KEY + ZERO;

  private static final long LARGE_NODE = 50_000;

  /**
   * The flags of a supply that has only ever been listed with 0. Lists leave it out. It has a row
   * because an adjustment that names no unit or class must know that the item has this one. All
   * other flags are those of {@link Provisional}.
   */
  private static final int NEVER_STOCKED = 16;

  private static final String SHOWN = " AND (flags IS NULL OR flags <> " + NEVER_STOCKED + ")";

  /** Where a list of a node's supplies goes on. */
  public record Position(String itemId, long keyHash) {
    public static final Position START = before("");

    static Position before(String itemId) {
      return new Position(itemId, Long.MIN_VALUE);
    }

    public static Position after(SupplyKey key) {
      return new Position(key.itemId(), key.id().high());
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
            byItem.computeIfAbsent(supply.key().itemId(), absent -> new ArrayList<>()).add(supply));
    return byItem;
  }

  /** The supplies of an item that users see. */
  public static List<Supply> ofItem(Transaction tx, ShipNode node, String itemId) {
    return tx.list(BY_INDEX + SHOWN + " AND item_id = ?", SupplyTable::read, node.id(), itemId);
  }

  /** So many supplies after a position: of one item, or with none of all. */
  public static List<Supply> page(
      Transaction tx, ShipNode node, @Nullable String itemId, Position after, int rows) {
    // Two ranges of the index, so that an item of very many lots is not read again for each page.
    List<Supply> page = new ArrayList<>();
    String first = requireNonNullElse(itemId, after.itemId());
    String restOfItem =
        BY_INDEX + SHOWN + " AND item_id = ? AND key_hash > ?" + ORDER + " FETCH FIRST ? ROWS ONLY";
    page.addAll(tx.list(restOfItem, SupplyTable::read, node.id(), first, after.keyHash(), rows));
    if (itemId == null && page.size() < rows) {
      String laterItems =
          BY_INDEX + SHOWN + " AND item_id > ?" + ORDER + " FETCH FIRST ? ROWS ONLY";
      page.addAll(tx.list(laterItems, SupplyTable::read, node.id(), first, rows - page.size()));
    }
    return page;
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
    table(stock, supply -> supply.equals(Supply.none(supply.key())) ? NEVER_STOCKED : flags(supply))
        .column("attributes", SqlType.TEXT, supply -> supply.key().attributes())
        .insert(stock.tx(), supplies);
  }

  /**
   * Stores supplies that probably have a row: one at zero may have been purged since it was read.
   */
  static List<Supply> update(StockWriter stock, List<Supply> supplies) {
    return table(stock, SupplyTable::flags).update(stock.tx(), supplies);
  }

  /** Deletes supplies that have a row. */
  static void delete(StockWriter stock, List<Supply> supplies) {
    table(stock, SupplyTable::flags).delete(stock.tx(), supplies);
  }

  private static int flags(Supply supply) {
    return Provisional.toFlags(supply.provisional());
  }

  private static BulkTable<Supply> table(StockWriter stock, ToIntFunction<Supply> flags) {
    long bookedAt = Micros.of(stock.lastBookedAt());
    return new BulkTable<Supply>("supply")
        .column("quantity", SqlType.BIGINT, Supply::quantity)
        .column("availability", SqlType.TEXT, Supply::availability)
        .column("flags", SqlType.INTEGER, flags::applyAsInt)
        .column("changed_at", SqlType.BIGINT, supply -> bookedAt)
        .key("node_id", SqlType.INTEGER, supply -> stock.node().id())
        .key("item_id", SqlType.TEXT, supply -> supply.key().itemId())
        .key("key_hash", SqlType.BIGINT, supply -> supply.key().id().high());
  }

  /**
   * So many supplies after a position that have had quantity 0 and availability TRACK since a time.
   */
  public static List<SupplyKey> zeroSince(
      Transaction tx, ShipNode node, Instant time, Position after, int rows) {
    String sql = BY_INDEX + AFTER + ZERO + ORDER + Where.first(rows);
    return tx.list(
        sql,
        row -> read(row).key(),
        node.id(),
        after.itemId(),
        after.itemId(),
        after.keyHash(),
        time);
  }

  /** So many supplies after a position whose quantity is negative. */
  static List<Supply> belowZero(Transaction tx, ShipNode node, Position after, int rows) {
    String sql = BY_INDEX + AFTER + " AND quantity < 0" + ORDER + Where.first(rows);
    return tx.list(
        sql, SupplyTable::read, node.id(), after.itemId(), after.itemId(), after.keyHash());
  }

  /** Deletes those of the supplies that are still as {@link #zeroSince} found them. */
  static int deleteIfZeroSince(StockWriter stock, List<SupplyKey> keys, Instant time) {
    int nodeId = stock.node().id();
    int[] counts =
        stock
            .tx()
            .batch(DELETE_ZERO, keys, key -> values(nodeId, key.itemId(), key.id().high(), time));
    return IntStream.of(counts).sum();
  }

  private static Supply read(ResultSet row) throws SQLException {
    return new Supply(
        SupplyKey.of(row.getString(1), row.getString(2)),
        row.getLong(3),
        row.getString(4),
        Provisional.ofFlags(row.getInt(5)));
  }
}
