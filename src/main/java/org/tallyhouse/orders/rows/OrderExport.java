package org.tallyhouse.orders.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.orders.change.OrderWriter;
import org.tallyhouse.orders.document.Element;
import org.tallyhouse.orders.document.ElementReader;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderHeaderTable;
import org.tallyhouse.orders.store.OrderRecordTable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;

/**
 * Exports live orders as flat rows, in the order of the orders' last changes. An order that changes
 * moves to the end, so a reader who pages on meets it again and misses nothing.
 */
@Service
@Exported
public class OrderExport {
  private static final int ORDERS_AT_ONCE = 200;

  /** Bounds a call's time where few orders have a row to export. */
  private static final int ORDERS_PER_PAGE = 20_000;

  private static final String ORDERS =
      OrderHeaderTable.SELECT
          + Where.using("order_header_changed")
          + "WHERE archived = 0 AND changed_at >= ? AND (changed_at > ? OR id >= ?)"
          + " ORDER BY archived, changed_at, id"
          + Where.first(ORDERS_AT_ONCE);
  private static final String RECORDS =
      "SELECT record_key, changed_at, body FROM"
          + OrderRecordTable.TABLE
          + "WHERE order_id = ? AND kind = ? AND record_key >= ? AND changed_at >= ?"
          + " ORDER BY order_id, kind, record_key";

  /**
   * A row as it stands.
   *
   * @param externalSystem the integration that last changed any of its order
   */
  public record Changed(OrderRow row, Instant changedAt, @Nullable String externalSystem) {}

  /**
   * One page.
   *
   * @param cursor asks for what follows; after the last page, for what has changed since
   * @param more whether a page follows, however few rows this one has
   */
  public record Changes(List<Changed> rows, String cursor, boolean more) {}

  /** The first row not yet exported, and the time before which changes are not wanted. */
  private record Place(long since, long orderChange, long orderId, String key) {
    static Place from(long since) {
      return new Place(since, since, 0, "");
    }

    static Place of(String cursor) {
      try {
        String[] parts = new String(Base64.getUrlDecoder().decode(cursor), UTF_8).split(" ", 4);
        return new Place(
            Long.parseLong(parts[0]), Long.parseLong(parts[1]), Long.parseLong(parts[2]), parts[3]);
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw Refusal.invalid("The cursor is not one that an export of orders returned.");
      }
    }

    String cursor() {
      String text = since + " " + orderChange + " " + orderId + " " + key;
      return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
    }
  }

  private final Database database;
  private final Clock clock;

  @Inject
  public OrderExport(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** A page of rows. This runs its own transactions. A cursor overrides {@code changedSince}. */
  public Changes changes(
      OrderEntity entity, @Nullable Instant changedSince, @Nullable String cursor, int take) {
    Place start =
        cursor == null || cursor.isEmpty()
            ? Place.from(changedSince == null ? 0 : Micros.of(changedSince))
            : Place.of(cursor);
    // Taking a turn waits for the writer who may have stamped a change and not yet committed it.
    long settled = Micros.of(database.get(tx -> new OrderWriter(tx, clock, 0).time()));
    return database.get(tx -> read(tx, entity, start, take, settled));
  }

  private static Changes read(
      Transaction tx, OrderEntity entity, Place start, int take, long settled) {
    List<Changed> rows = new ArrayList<>();
    Place at = start;
    for (int seen = 0; seen < ORDERS_PER_PAGE; seen += ORDERS_AT_ONCE) {
      List<OrderHeader> orders =
          tx.list(ORDERS, OrderHeaderTable::read, at.orderChange(), at.orderChange(), at.orderId());
      for (OrderHeader order : orders) {
        long change = Micros.of(order.changedAt());
        boolean begun = order.id() == at.orderId() && change == at.orderChange();
        rows.addAll(
            tx.list(
                RECORDS + Where.first(take + 1),
                row -> changed(entity, order, row),
                order.id(),
                entity.kind().code(),
                begun ? at.key() : "",
                start.since()));
        if (rows.size() > take) {
          Place next = new Place(start.since(), change, order.id(), rows.get(take).row().key());
          return new Changes(List.copyOf(rows.subList(0, take)), next.cursor(), true);
        }
        at = new Place(start.since(), change, order.id() + 1, "");
      }
      if (orders.size() < ORDERS_AT_ONCE) {
        return new Changes(rows, Place.from(Math.max(start.since(), settled)).cursor(), false);
      }
    }
    return new Changes(rows, at.cursor(), true);
  }

  private static Changed changed(OrderEntity entity, OrderHeader order, ResultSet row)
      throws SQLException {
    String key = row.getString(1);
    Instant changedAt = Micros.toInstant(row.getLong(2));
    Element record = ElementReader.stored(new String(row.getBytes(3), UTF_8));
    Map<String, String> fields = new LinkedHashMap<>();
    entity.fields().forEach(field -> fields.put(field.name(), field.read(record)));
    fields.values().removeIf(String::isEmpty);
    return new Changed(new OrderRow(order.key(), key, fields), changedAt, order.externalSystem());
  }
}
