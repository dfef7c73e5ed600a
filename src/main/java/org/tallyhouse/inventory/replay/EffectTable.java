package org.tallyhouse.inventory.replay;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.tallyhouse.inventory.replay.item.Move;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.timerule.LedgerTable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.BulkTable;
import org.tallyhouse.platform.db.InList;
import org.tallyhouse.platform.db.SqlType;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * The table event_effect, which says what a count or an adjustment does to an item when all events
 * are replayed in the order of their times. A replay needs this to undo the event.
 *
 * <p>Most events need no row, because the history shows their effect: the differences do for a load
 * that came in order, and the ledger does for an adjustment that changed one supply's quantity.
 */
public final class EffectTable {
  private static final String OF_ITEMS =
      "SELECT item_id, happened_at, source, moves FROM event_effect"
          + Where.using("event_effect_key")
          + "WHERE node_id = ? AND happened_at >= ? AND item_id";
  private static final String IN_PERIOD =
      "SELECT item_id, happened_at, source FROM event_effect"
          + Where.using("event_effect_time")
          + "WHERE node_id = ? AND happened_at >= ? AND happened_at < ?";

  /** The moves of one event on one item. */
  record Row(String itemId, Instant happenedAt, long source, List<Move> moves) {}

  private EffectTable() {}

  static void forEachOfItems(
      Transaction tx,
      ShipNode node,
      Collection<String> itemIds,
      Instant from,
      Consumer<Row> consumer) {
    InList.eachByLaterColumn(
        tx,
        OF_ITEMS,
        itemIds,
        row -> consumer.accept(read(row, Move.unpack(row.getBytes(4)))),
        node.id(),
        from);
  }

  /** Streams the items that have a row from a time on. An item can come several times. */
  public static void forEachItem(
      Transaction tx, ShipNode node, Instant from, Consumer<String> consumer) {
    tx.each(IN_PERIOD, row -> consumer.accept(row.getString(1)), node.id(), from, LedgerTable.END);
  }

  static void save(StockWriter stock, List<Row> rows) {
    BulkTable<Row> table = table(stock);
    table.insert(stock.tx(), table.update(stock.tx(), rows));
  }

  /** Deletes at most {@code rows} of a node's rows from before a time, and returns how many. */
  public static int deleteBefore(StockWriter stock, Instant time, int rows) {
    List<Row> old =
        stock
            .tx()
            .list(
                IN_PERIOD + Where.first(rows),
                row -> read(row, List.of()),
                stock.node().id(),
                Instant.EPOCH,
                time);
    table(stock).delete(stock.tx(), old);
    return old.size();
  }

  private static BulkTable<Row> table(StockWriter stock) {
    return new BulkTable<Row>("event_effect")
        .column("moves", SqlType.BYTES, row -> Move.pack(row.moves()))
        .key("node_id", SqlType.INTEGER, _ -> stock.node().id())
        .key("item_id", SqlType.TEXT, Row::itemId)
        .key("happened_at", SqlType.BIGINT, row -> Micros.of(row.happenedAt()))
        .key("source", SqlType.BIGINT, Row::source);
  }

  private static Row read(ResultSet row, List<Move> moves) throws SQLException {
    return new Row(row.getString(1), Micros.toInstant(row.getLong(2)), row.getLong(3), moves);
  }
}
