package org.tallyhouse.orders.rows;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.orders.change.OrderWriter;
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
import org.tallyhouse.platform.paging.Cursors;
import org.tallyhouse.platform.schema.ExportPage;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.StoredRow;

/**
 * Exports live orders as flat rows, sorted by each order's last change. An order that changes moves
 * to the end, so a client that keeps paging gets it again and misses nothing.
 */
@Service
@Exported
public class OrderExport {
  private static final int ORDERS_AT_ONCE = 200;

  /** Limits the time of one call when few of the orders have a row to export. */
  private static final int ORDERS_PER_PAGE = 20_000;

  /** A page ends once its values have this many characters. */
  private static final int PAGE_CHARS = 8 << 20;

  /** Every export has the heap for an order that needs this much. */
  private static final long USUAL_ORDER_HEAP = 16 << 20;

  /** Ends the reading of a page at an order that the call has no memory for yet. */
  private static final class LargeOrder extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /**
   * Where an export goes on. Times are in microseconds.
   *
   * @param since rows that last changed before this time are not wanted
   * @param orderChange with {@code orderId}, the first order that is not yet completely exported
   * @param key the first row of that order that is not yet exported
   */
  private record Position(long since, long orderChange, long orderId, String key) {
    static Position from(long since) {
      return new Position(since, since, 0, "");
    }

    static Position of(String cursor) {
      List<String> parts = Cursors.decode(cursor);
      if (parts.size() == 1) {
        // The first release separated the parts with spaces, and clients still hold such cursors.
        parts = List.of(parts.get(0).split(" ", 4));
      }
      try {
        return new Position(
            Long.parseLong(parts.get(0)),
            Long.parseLong(parts.get(1)),
            Long.parseLong(parts.get(2)),
            parts.get(3));
      } catch (NumberFormatException | IndexOutOfBoundsException _) {
        throw Refusal.invalid("The cursor is not one that an export of orders returned.");
      }
    }

    String cursor() {
      return Cursors.encode(List.of(since, orderChange, orderId, key));
    }
  }

  private final Database database;
  private final Clock clock;

  @Inject
  public OrderExport(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /**
   * Reads a page in transactions of its own. A cursor overrides {@code changedSince}.
   *
   * @param reserve is asked for more heap before a large order is read
   */
  public ExportPage changes(
      OrderEntity entity,
      @Nullable Instant changedSince,
      @Nullable String cursor,
      int take,
      LongConsumer reserve) {
    Position start =
        cursor == null || cursor.isEmpty()
            ? Position.from(changedSince == null ? 0 : Micros.of(changedSince))
            : Position.of(cursor);
    // Taking the writers' lock waits for a writer that has its change time but has not yet
    // committed. After that, every change before this time is visible.
    long settled = Micros.of(database.get(tx -> new OrderWriter(tx, clock, 0).time()));
    try {
      return database.get(tx -> read(tx, entity, start, take, settled, USUAL_ORDER_HEAP));
    } catch (LargeOrder _) {
      // The wait for memory comes between two transactions, when no rows and no connection are
      // held.
      reserve.accept(Long.MAX_VALUE);
      return database.get(tx -> read(tx, entity, start, take, settled, Long.MAX_VALUE));
    }
  }

  private static ExportPage read(
      Transaction tx, OrderEntity entity, Position start, int take, long settled, long orderHeap) {
    long chars = 0;
    List<StoredRow> rows = new ArrayList<>();
    Position at = start;
    for (int seen = 0; seen < ORDERS_PER_PAGE; seen += ORDERS_AT_ONCE) {
      List<OrderHeader> orders =
          OrderHeaderTable.changedFrom(tx, at.orderChange(), at.orderId(), ORDERS_AT_ONCE);
      for (OrderHeader order : orders) {
        if (order.heapBytes() > orderHeap && !order.archived()) {
          throw new LargeOrder();
        }
        long change = Micros.of(order.changedAt());
        boolean begun = order.id() == at.orderId() && change == at.orderChange();
        for (var record :
            OrderRecordTable.changedSince(
                tx, order.id(), entity.kind(), start.since(), begun ? at.key() : "", take + 1)) {
          if (rows.size() == take || chars > PAGE_CHARS) {
            Position next = new Position(start.since(), change, order.id(), record.key());
            return new ExportPage(rows, next.cursor(), true);
          }
          Row row = entity.export(order.key(), record.key(), ElementReader.stored(record.xml()));
          rows.add(new StoredRow(row, record.changedAt(), order.externalSystem()));
          chars += row.chars();
        }
        at = new Position(start.since(), change, order.id() + 1, "");
      }
      if (orders.size() < ORDERS_AT_ONCE) {
        return new ExportPage(
            rows, Position.from(Math.max(start.since(), settled)).cursor(), false);
      }
    }
    return new ExportPage(rows, at.cursor(), true);
  }
}
