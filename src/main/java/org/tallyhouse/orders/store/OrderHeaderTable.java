package org.tallyhouse.orders.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.BulkTable;
import org.tallyhouse.platform.db.InList;
import org.tallyhouse.platform.db.SqlType;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** The table order_header. */
public final class OrderHeaderTable {
  private static final String SELECT =
      """
      SELECT id, enterprise_code, order_no, customer_no, status, order_date, order_version,
        changed_at, archived, open_holds, last_position, total_bytes, external_system
      FROM order_header\
      """;
  private static final String BY_NUMBER =
      SELECT + Where.using("order_header_number") + "WHERE order_no";
  private static final String INSERT =
      """
      INSERT INTO order_header (customer_no, status, status_key, order_date, order_version,
        changed_at, open_holds, last_position, total_bytes, external_system, id,
        enterprise_code, order_no, rollout_version, archived)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)\
      """;
  private static final String UPDATE =
      """
      UPDATE order_header
      SET customer_no = ?, status = ?, status_key = ?, order_date = ?, order_version = ?,
        changed_at = ?, open_holds = ?, last_position = ?, total_bytes = ?, external_system = ?,
        archived = 0
      WHERE id = ? AND archived = ?\
      """;

  private static final String BY_CHANGE = Where.using("order_header_changed");
  private static final String CHANGED_FROM =
      SELECT
          + BY_CHANGE
          + "WHERE archived = 0 AND changed_at >= ? AND (changed_at > ? OR id >= ?)"
          + " ORDER BY archived, changed_at, id";
  private static final BulkTable<OrderHeader> MARK_ARCHIVED =
      new BulkTable<OrderHeader>("order_header")
          .column("archived", SqlType.INTEGER, _ -> 1)
          .column("status_key", SqlType.TEXT, _ -> OrderHeader.ARCHIVED)
          .key("id", SqlType.BIGINT, OrderHeader::id)
          .key("order_version", SqlType.BIGINT, OrderHeader::version)
          .key("archived", SqlType.INTEGER, _ -> 0);

  /**
   * The conditions of Order Search. One that is null matches all orders.
   *
   * @param until the latest order date, in microseconds
   */
  record Search(
      @Nullable String orderNo,
      @Nullable String customerNo,
      @Nullable String status,
      @Nullable String enterpriseCode,
      @Nullable Instant from,
      long until) {
    private String index() {
      if (orderNo != null) {
        return "order_header_number";
      }
      if (customerNo != null) {
        return "order_header_customer";
      }
      return status == null ? "order_header_date" : "order_header_status";
    }
  }

  private OrderHeaderTable() {}

  public static Optional<OrderHeader> find(Transaction tx, OrderKey key) {
    return Optional.ofNullable(find(tx, List.of(key)).get(key));
  }

  /** Finds headers by key. The result may also hold other enterprises' orders of those numbers. */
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

  /** A page of the orders that match a search, newest first. */
  static Page<OrderHeader> search(Transaction tx, Search search, Paging paging) {
    long lastDate = paging.number(0, Long.MAX_VALUE);
    Where where =
        new Where()
            .and("enterprise_code = ?", search.enterpriseCode)
            .and("order_no = ?", search.orderNo)
            .and("customer_no = ?", search.customerNo)
            .and(
                "status_key = ?",
                search.status == null ? null : OrderHeader.statusKey(search.status))
            .and("order_date >= ?", search.from)
            .and("order_date <= ?", Math.min(lastDate, search.until))
            .andBoth("(order_date < ? OR id < ?)", lastDate, paging.number(1, Long.MAX_VALUE));
    String sql =
        SELECT
            + Where.using(search.index())
            + where.sql()
            + "ORDER BY order_date DESC, id DESC"
            + Where.first(paging.fetch());
    return paging.page(
        tx.list(sql, OrderHeaderTable::read, where.parameters()),
        header -> List.of(Micros.of(header.orderDate()), header.id()));
  }

  /** Live orders sorted by their last change and then their id, from the given pair on. */
  public static List<OrderHeader> changedFrom(Transaction tx, long changedAt, long id, int limit) {
    return tx.list(
        CHANGED_FROM + Where.first(limit), OrderHeaderTable::read, changedAt, changedAt, id);
  }

  static List<OrderHeader> closed(
      Transaction tx,
      ClosedOrders closed,
      Consumer<QueryBuilder> narrow,
      @Nullable OrderHeader after,
      int limit) {
    QueryBuilder query = closedQuery(SELECT, closed);
    if (after != null) {
      Instant changed = after.changedAt();
      query.append(
          "AND changed_at >= ? AND (changed_at > ? OR id > ?)", changed, changed, after.id());
    }
    narrow.accept(query);
    query.append("ORDER BY archived, changed_at, id").limit(limit);
    return tx.list(query.sql(), OrderHeaderTable::read, query.parameters());
  }

  static List<PendingJobs.Count> countClosed(Transaction tx, ClosedOrders closed) {
    QueryBuilder query =
        closedQuery("SELECT rollout_version, COUNT(*) FROM order_header", closed)
            .append("GROUP BY rollout_version");
    return tx.list(query.sql(), PendingJobs::read, query.parameters());
  }

  private static QueryBuilder closedQuery(String select, ClosedOrders closed) {
    QueryBuilder query =
        new QueryBuilder(select + BY_CHANGE)
            .append(
                "WHERE archived = 0 AND changed_at <= ? AND open_holds = 0",
                closed.unchangedSince())
            .append(
                "AND status_key IN (?" + ",?".repeat(closed.statuses().size() - 1) + ")",
                closed.statuses().stream().map(OrderHeader::statusKey).toArray());
    return closed.enterpriseCode().isEmpty()
        ? query
        : query.append("AND enterprise_code = ?", closed.enterpriseCode());
  }

  /** Marks orders as archived, and returns those that it skipped because they have changed. */
  public static List<OrderHeader> markArchived(Transaction tx, List<OrderHeader> orders) {
    return MARK_ARCHIVED.update(tx, orders);
  }

  public static void insert(Transaction tx, List<OrderHeader> headers, long rolloutVersion) {
    tx.batch(
        INSERT,
        headers,
        header ->
            values(header, header.key().enterpriseCode(), header.key().orderNo(), rolloutVersion));
  }

  /**
   * Overwrites stored headers and makes them live. Returns an update count for each, which is 0 if
   * the stored header's archived flag is not the expected one.
   */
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

  private static OrderHeader read(ResultSet row) throws SQLException {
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
