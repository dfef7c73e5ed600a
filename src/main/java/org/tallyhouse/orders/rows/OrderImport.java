package org.tallyhouse.orders.rows;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.orders.change.OrderDraft;
import org.tallyhouse.orders.change.OrderWriter;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderHeaderTable;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.orders.store.OrderRecord;
import org.tallyhouse.orders.store.OrderRecordTable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.RowResult;

/** Upserts orders, lines and payments field by field. */
@Service
@Exported
public class OrderImport {
  /** Orders up to this size are read whole, in one query. Larger ones are read record by record. */
  private static final int SMALL_BYTES = 16_000;

  /**
   * Orders are changed in groups of about this size, since a changed record is held until it is
   * saved.
   */
  private static final int GROUP_BYTES = 16 << 20;

  private final Clock clock;
  private final RolloutVersion rollout;

  @Inject
  public OrderImport(Clock clock, RolloutVersion rollout) {
    this.clock = clock;
    this.rollout = rollout;
  }

  /**
   * Applies rows, appends one audit to each order that they change, and returns a result for each
   * row. Other writers of orders wait until the transaction ends, so keep it to about 1,000 rows.
   */
  public List<RowResult> upsert(
      Transaction tx, OrderEntity entity, List<OrderRow> rows, String externalSystem) {
    OrderWriter writer = new OrderWriter(tx, clock, rows.size());
    Map<OrderKey, OrderHeader> headers =
        OrderHeaderTable.find(tx, rows.stream().map(OrderRow::order).toList());
    RowResult[] results = new RowResult[rows.size()];
    for (List<Integer> group : groups(rows, headers)) {
      List<OrderRow> some = group.stream().map(rows::get).toList();
      Iterator<RowResult> ofGroup =
          upsert(tx, writer, entity, some, headers, externalSystem).iterator();
      group.forEach(index -> results[index] = ofGroup.next());
    }
    return List.of(results);
  }

  /**
   * Divides the rows' indexes into groups. The rows of one order stay together, and in their order.
   */
  private static List<List<Integer>> groups(
      List<OrderRow> rows, Map<OrderKey, OrderHeader> headers) {
    List<List<Integer>> groups = new ArrayList<>();
    Map<OrderKey, List<Integer>> groupOfOrder = new HashMap<>();
    long room = 0;
    for (int index = 0; index < rows.size(); index++) {
      OrderKey key = rows.get(index).order();
      if (!groupOfOrder.containsKey(key)) {
        OrderHeader header = headers.get(key);
        long bytes = header == null ? 0 : header.bytes();
        if (groups.isEmpty() || bytes > room) {
          groups.add(new ArrayList<>());
          room = GROUP_BYTES;
        }
        room -= bytes;
        groupOfOrder.put(key, groups.getLast());
      }
      requireNonNull(groupOfOrder.get(key)).add(index);
    }
    return groups;
  }

  private List<RowResult> upsert(
      Transaction tx,
      OrderWriter writer,
      OrderEntity entity,
      List<OrderRow> rows,
      Map<OrderKey, OrderHeader> headers,
      String externalSystem) {
    Map<OrderKey, OrderEdit> edits = new LinkedHashMap<>();
    Map<Long, List<OrderRecord>> small =
        OrderRecordTable.of(
            tx,
            rows.stream()
                .map(OrderRow::order)
                .distinct()
                .map(headers::get)
                .filter(Objects::nonNull)
                .filter(header -> !header.archived() && header.bytes() <= SMALL_BYTES)
                .map(OrderHeader::id)
                .toList());
    Function<OrderKey, OrderEdit> begin =
        key -> {
          OrderDraft draft = draft(writer, entity, key, headers.get(key));
          List<OrderRecord> all = draft.isNew() ? List.of() : small.get(draft.id());
          return new OrderEdit(
              draft,
              entity,
              id ->
                  all == null
                      ? OrderRecordTable.find(tx, draft.id(), id)
                      : all.stream().filter(record -> record.id().equals(id)).findFirst());
        };
    List<RowResult> results = new ArrayList<>();
    for (OrderRow row : rows) {
      try {
        results.add(RowResult.of(edits.computeIfAbsent(row.order(), begin).apply(row)));
      } catch (Refusal refusal) {
        results.add(failed(refusal));
      }
    }
    List<OrderDraft> drafts =
        edits.values().stream().flatMap(edit -> edit.finish(externalSystem).stream()).toList();
    Set<OrderKey> archivedMeanwhile =
        writer.save(drafts, rollout).stream()
            .map(draft -> draft.header().key())
            .collect(Collectors.toSet());
    for (int i = 0; i < rows.size(); i++) {
      if (archivedMeanwhile.contains(rows.get(i).order())) {
        results.set(i, failed(OrderHeader.refusalToChange(rows.get(i).order())));
      }
    }
    return results;
  }

  private static RowResult failed(Refusal refusal) {
    return RowResult.failed(requireNonNull(refusal.getMessage()));
  }

  private static OrderDraft draft(
      OrderWriter writer, OrderEntity entity, OrderKey key, @Nullable OrderHeader header) {
    if (header == null && entity != OrderEntity.ORDER) {
      throw key.notFound();
    }
    if (header != null && header.archived()) {
      throw OrderHeader.refusalToChange(key);
    }
    return header == null ? writer.create(key) : writer.change(header);
  }
}
