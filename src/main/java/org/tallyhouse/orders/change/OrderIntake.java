package org.tallyhouse.orders.change;

import jakarta.inject.Inject;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.tallyhouse.access.Caller;
import org.tallyhouse.agents.RolloutVersion;
import org.tallyhouse.orders.document.ElementReader;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderHeaderTable;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.orders.store.OrderRecordTable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.xml.XmlBody;

/** Creates and replaces orders from whole documents. */
@Service
@Exported
public class OrderIntake {

  /** The stored records are only compared as text, and not parsed. */
  private static final int HEAP_PER_STORED_BYTE = 8;

  /** What became of a document. */
  public record Receipt(
      String enterpriseCode, String orderNo, long version, OrderOutcome outcome) {}

  private final Database database;
  private final Clock clock;
  private final RolloutVersion rollout;

  @Inject
  public OrderIntake(Database database, Clock clock, RolloutVersion rollout) {
    this.database = database;
    this.clock = clock;
    this.rollout = rollout;
  }

  /**
   * Saves a document, for which the caller has the memory.
   *
   * @param reserve is told how much heap the stored order needs, which may be far larger
   */
  public Receipt save(Caller caller, XmlBody document, LongConsumer reserve) {
    SplitOrder order = SplitOrder.of(ElementReader.sent(document));
    database
        .get(tx -> OrderHeaderTable.find(tx, order.key()))
        .ifPresent(stored -> reserve.accept(HEAP_PER_STORED_BYTE * stored.bytes()));
    return database.get(tx -> save(tx, caller, order));
  }

  private Receipt save(Transaction tx, Caller caller, SplitOrder order) {
    OrderKey key = order.key();
    OrderWriter writer = new OrderWriter(tx, clock, 1);
    Optional<OrderHeader> header = OrderHeaderTable.find(tx, key);
    if (header.filter(OrderHeader::archived).isPresent()) {
      throw OrderHeader.refusalToChange(key);
    }
    OrderDraft draft = header.map(writer::change).orElseGet(() -> writer.create(key));
    List<Long> stored = header.map(OrderHeader::id).stream().toList();
    draft.replace(order, OrderRecordTable.of(tx, stored).getOrDefault(draft.id(), List.of()));
    if (!draft.isChanged()) {
      return receipt(header.orElseThrow(), OrderOutcome.UNCHANGED);
    }
    draft.audit("Replaced", caller.name(), null, List.of());
    draft.requireRoom(0);
    if (!writer.save(List.of(draft), rollout).isEmpty()) {
      throw OrderHeader.refusalToChange(key);
    }
    return receipt(draft.header(), draft.isNew() ? OrderOutcome.CREATED : OrderOutcome.UPDATED);
  }

  private static Receipt receipt(OrderHeader header, OrderOutcome outcome) {
    OrderKey key = header.key();
    return new Receipt(key.enterpriseCode(), key.orderNo(), header.version(), outcome);
  }
}
