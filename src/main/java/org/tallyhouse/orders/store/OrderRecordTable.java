package org.tallyhouse.orders.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tallyhouse.orders.document.ChildTable;
import org.tallyhouse.orders.document.OrderParts;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.BulkTable;
import org.tallyhouse.platform.db.InList;
import org.tallyhouse.platform.db.SqlType;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The table order_record. */
public final class OrderRecordTable {
  private static final String TABLE = " order_record" + Where.using("order_record_key");

  private static final String SELECT =
      "SELECT order_id, kind, record_key, sort_order, body FROM" + TABLE;
  private static final String ONE = "WHERE order_id = ? AND kind = ? AND record_key = ?";

  private static final String CHANGED =
      "SELECT record_key, changed_at, body FROM"
          + TABLE
          + "WHERE order_id = ? AND kind = ? AND record_key >= ? AND changed_at >= ?"
          + " ORDER BY order_id, kind, record_key";

  /** A record's key and XML, with the time of its last change. */
  public record Changed(String key, Instant changedAt, String xml) {}

  private OrderRecordTable() {}

  /** All records of some orders, by the order's id. */
  public static Map<Long, List<OrderRecord>> of(Transaction tx, Collection<Long> orderIds) {
    Map<Long, List<OrderRecord>> found = new HashMap<>();
    InList.each(
        tx,
        SELECT + "WHERE order_id",
        orderIds,
        row -> {
          OrderRecord record = read(row);
          found.computeIfAbsent(record.orderId(), _ -> new ArrayList<>()).add(record);
        });
    return found;
  }

  public static Optional<OrderRecord> find(Transaction tx, long orderId, OrderRecord.Id id) {
    return tx.one(SELECT + ONE, OrderRecordTable::read, orderId, id.kind().code(), id.key());
  }

  /** An order's records of one kind that have changed since a time, sorted by key from a key on. */
  public static List<Changed> changedSince(
      Transaction tx, long orderId, RecordKind kind, long since, String fromKey, int limit) {
    return tx.list(
        CHANGED + Where.first(limit),
        row ->
            new Changed(
                row.getString(1),
                Micros.toInstant(row.getLong(2)),
                new String(row.getBytes(3), UTF_8)),
        orderId,
        kind.code(),
        fromKey,
        since);
  }

  public static void insert(Transaction tx, List<OrderRecord> records, Instant time) {
    table(time).insert(tx, records);
  }

  public static void update(Transaction tx, List<OrderRecord> records, Instant time) {
    table(time).update(tx, records);
  }

  public static void delete(Transaction tx, List<OrderRecord> records) {
    byKey().delete(tx, records);
  }

  public static void deleteAll(Transaction tx, List<Long> orderIds) {
    new BulkTable<Long>("order_record")
        .key("order_id", SqlType.BIGINT, id -> id)
        .delete(tx, orderIds);
  }

  /** Sorts all records of one order into its root and its lists. */
  public static OrderParts parts(List<OrderRecord> records) {
    Map<ChildTable, List<String>> lists = new EnumMap<>(ChildTable.class);
    RecordKind.LISTED.forEach(kind -> lists.put(kind.table(), new ArrayList<>()));
    String root = "";
    records.sort(Comparator.comparingInt(OrderRecord::position));
    for (OrderRecord record : records) {
      if (record.kind() == RecordKind.ROOT) {
        root = record.xml();
      } else {
        requireNonNull(lists.get(record.kind().table())).add(record.xml());
      }
    }
    return new OrderParts(root, lists);
  }

  private static BulkTable<OrderRecord> table(Instant time) {
    return byKey()
        .column("sort_order", SqlType.INTEGER, OrderRecord::position)
        .column("changed_at", SqlType.BIGINT, _ -> Micros.of(time))
        .column("body", SqlType.BYTES, record -> record.xml().getBytes(UTF_8));
  }

  private static BulkTable<OrderRecord> byKey() {
    return new BulkTable<OrderRecord>("order_record")
        .key("order_id", SqlType.BIGINT, OrderRecord::orderId)
        .key("kind", SqlType.TEXT, record -> record.kind().code())
        .key("record_key", SqlType.TEXT, OrderRecord::key);
  }

  private static OrderRecord read(ResultSet row) throws SQLException {
    return new OrderRecord(
        row.getLong(1),
        RecordKind.of(row.getString(2)),
        row.getString(3),
        row.getInt(4),
        new String(row.getBytes(5), UTF_8));
  }
}
