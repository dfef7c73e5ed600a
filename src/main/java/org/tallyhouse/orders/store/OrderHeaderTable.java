package org.tallyhouse.orders.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.InList;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/** The table order_header. */
public final class OrderHeaderTable {
  public static final String SELECT =
      """
      SELECT id, enterprise_code, order_no, customer_no, status, order_date, order_version,
        changed_at, archived, open_holds, last_position, total_bytes, external_system
      FROM order_header""";
  private static final String BY_NUMBER =
      SELECT + Where.using("order_header_number") + "WHERE order_no";
  private static final String INSERT =
      """
      INSERT INTO order_header (customer_no, status, status_key, order_date, order_version,
        changed_at, open_holds, last_position, total_bytes, external_system, id,
        enterprise_code, order_no, rollout_version, archived)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)""";
  private static final String UPDATE =
      """
      UPDATE order_header
      SET customer_no = ?, status = ?, status_key = ?, order_date = ?, order_version = ?,
        changed_at = ?, open_holds = ?, last_position = ?, total_bytes = ?, external_system = ?,
        archived = 0
      WHERE id = ? AND archived = ?""";

  private OrderHeaderTable() {}

  public static Optional<OrderHeader> find(Transaction tx, OrderKey key) {
    return Optional.ofNullable(find(tx, List.of(key)).get(key));
  }

  /** The headers of these orders, and of those of other enterprises with the same numbers. */
  public static Map<OrderKey, OrderHeader> find(Transaction tx, Collection<OrderKey> keys) {
    Map<OrderKey, OrderHeader> found = new HashMap<>();
    InList.each(
        tx,
        BY_NUMBER,
        keys.stream().map(OrderKey::orderNo).toList(),
        row -> {
          OrderHeader header = read(row);
          found.put(header.key(), header);
        });
    return found;
  }

  public static void insert(Transaction tx, List<OrderHeader> headers, long rolloutVersion) {
    tx.batch(
        INSERT,
        headers,
        header ->
            values(header, header.key().enterpriseCode(), header.key().orderNo(), rolloutVersion));
  }

  /** Saves live headers over stored ones, and counts 0 for each that is not in the state given. */
  public static int[] update(Transaction tx, List<OrderHeader> headers, boolean archived) {
    return tx.batch(UPDATE, headers, header -> values(header, archived ? 1 : 0));
  }

  private static @Nullable Object[] values(OrderHeader header, Object... more) {
    @Nullable Object[] first =
        Transaction.values(
            header.customerNo(),
            header.status(),
            OrderHeader.statusKey(header.status()),
            header.orderDate(),
            header.version(),
            header.changedAt(),
            header.openHolds(),
            header.lastPosition(),
            header.bytes(),
            header.externalSystem(),
            header.id());
    return Stream.concat(Arrays.stream(first), Arrays.stream(more)).toArray();
  }

  public static OrderHeader read(ResultSet row) throws SQLException {
    return new OrderHeader(
        row.getLong(1),
        new OrderKey(row.getString(2), row.getString(3)),
        row.getString(4),
        row.getString(5),
        Micros.toInstant(row.getLong(6)),
        row.getLong(7),
        Micros.toInstant(row.getLong(8)),
        row.getInt(9) == 1,
        row.getInt(10),
        row.getInt(11),
        row.getLong(12),
        row.getString(13));
  }
}
