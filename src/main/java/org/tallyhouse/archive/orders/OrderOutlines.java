package org.tallyhouse.archive.orders;

import jakarta.inject.Inject;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.archive.parts.PartPlan;
import org.tallyhouse.orders.change.LiveOrders;
import org.tallyhouse.orders.document.OrderParts;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Transactions;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** Shows an order part by part. A live order is split as the archive would split it. */
@Service
@Exported
public class OrderOutlines {
  /** An order's parts, and a page of the records of one of them. A live order has no batches. */
  public record Outline(
      List<ArchivedOrders.PartLayout> parts,
      @Nullable Instant archivedAt,
      String part,
      Page<ArchivedOrders.PartRecord> records) {
    /** The batches of the chosen part. */
    public List<ArchivedOrders.BatchLayout> batches() {
      return parts.stream()
          .filter(one -> one.name().equals(part))
          .flatMap(one -> one.batches().stream())
          .toList();
    }
  }

  private final Database database;
  private final OrderDocuments documents;
  private final LiveOrders live;
  private final ArchivedOrders archived;
  private final PartPlan plan;

  @Inject
  public OrderOutlines(
      Database database,
      OrderDocuments documents,
      LiveOrders live,
      ArchivedOrders archived,
      PartPlan plan) {
    this.database = database;
    this.documents = documents;
    this.live = live;
    this.archived = archived;
    this.plan = plan;
  }

  /** An order's outline with the records of one part. An empty name means the part "order". */
  public Outline of(OrderKey key, String partName, Paging paging) {
    String part = partName.isEmpty() ? PartPlan.ORDER : partName;
    return database
        .get(tx ->
            documents.readConsistently(Transactions.within(tx), key, order -> liveParts(tx, order)))
        .orElseThrow(key::notFound)
        .map(parts -> ofLive(parts, part, paging))
        .orElseGet(() -> {
          ArchivedOrders.Layout layout = archived.layout(key);
          return new Outline(
              layout.parts(), layout.archivedAt(), part, archived.records(key, part, paging));
        });
  }

  private Optional<OrderParts> liveParts(Transaction tx, OrderHeader order) {
    return order.archived()
        ? Optional.empty()
        : Optional.ofNullable(live.read(tx, List.of(order)).get(order.id()));
  }

  private Outline ofLive(OrderParts stored, String part, Paging paging) {
    OrderParts order = stored.regroup(plan.tables().keySet());
    Map<String, List<String>> parts = new LinkedHashMap<>();
    plan.tables().forEach((table, name) -> parts.put(name, order.records(table)));
    parts.put(PartPlan.ORDER, List.of(order.root()));
    List<String> records = parts.getOrDefault(part, List.of());
    List<ArchivedOrders.PartRecord> page =
        IntStream.range(0, records.size())
            .skip(Math.max(0, paging.number(0, 0)))
            .limit(paging.fetch())
            .mapToObj(i -> new ArchivedOrders.PartRecord(i + 1, records.get(i)))
            .toList();
    return new Outline(
        parts.entrySet().stream()
            .map(one ->
                new ArchivedOrders.PartLayout(one.getKey(), one.getValue().size(), List.of()))
            .toList(),
        null,
        part,
        paging.page(page, record -> List.of(record.record())));
  }
}
