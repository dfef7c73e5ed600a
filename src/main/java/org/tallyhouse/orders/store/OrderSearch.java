package org.tallyhouse.orders.store;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;
import org.tallyhouse.platform.values.Dates;

/** Finds live and archived orders, newest first. */
@Service
@Exported
public class OrderSearch {
  /**
   * What to search for. A value that is null or blank matches all orders.
   *
   * @param from the earliest order date or time
   * @param to the latest order date or time. A date with no time includes that whole day
   */
  public record Filter(
      @Nullable String enterpriseCode,
      @Nullable String orderNo,
      @Nullable String customerNo,
      @Nullable String status,
      Dates.@Nullable Written from,
      Dates.@Nullable Written to) {}

  /**
   * An order that was found.
   *
   * @param status "archived" for an archived order, and otherwise the order's own status
   * @param orderStatus the order's own status, even if it is archived
   */
  public record Hit(
      String enterpriseCode,
      String orderNo,
      String customerNo,
      String status,
      String orderStatus,
      boolean archived,
      Instant orderDate,
      Instant changedAt,
      long version,
      int openHolds,
      @Nullable String externalSystem) {}

  private final Database database;
  private final Clock clock;

  @Inject
  public OrderSearch(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  public Page<Hit> find(Filter filter, Paging paging) {
    var search =
        new OrderHeaderTable.Search(
            text("orderNo", filter.orderNo()),
            text("customerNo", filter.customerNo()),
            text("status", filter.status()),
            text("enterpriseCode", filter.enterpriseCode()),
            filter.from() == null ? null : moment("from", filter.from()),
            end(filter.to()));
    return database.get(tx -> OrderHeaderTable.search(tx, search, paging)).map(OrderSearch::hit);
  }

  private static @Nullable String text(String name, @Nullable String text) {
    return Refusal.parameter(name, text, OrderKey::identifier);
  }

  private long end(Dates.@Nullable Written written) {
    if (written == null) {
      return Long.MAX_VALUE;
    }
    LocalTime time = requireNonNullElse(written.time(), LocalTime.MAX);
    return Micros.of(moment("to", new Dates.Written(written.date(), time, written.offset())));
  }

  /** Refuses a local time that falls in a clock change. */
  private Instant moment(String name, Dates.Written written) {
    return Refusal.required(name, written.toString(), _ -> written.at(clock.getZone()));
  }

  private static Hit hit(OrderHeader header) {
    return new Hit(
        header.key().enterpriseCode(),
        header.key().orderNo(),
        header.customerNo(),
        header.archived() ? OrderHeader.ARCHIVED : header.status(),
        header.status(),
        header.archived(),
        header.orderDate(),
        header.changedAt(),
        header.version(),
        header.openHolds(),
        header.externalSystem());
  }
}
