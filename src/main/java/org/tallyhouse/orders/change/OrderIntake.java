package org.tallyhouse.orders.change;

import jakarta.inject.Inject;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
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
  private static final int LARGE_BYTES = 1 << 20;

  /** What became of a document. */
  public record Receipt(
      String enterpriseCode, String orderNo, long version, OrderOutcome outcome) {}

  private final Database database;
  private final Clock clock;
  private final RolloutVersion rollout;

  /** Large documents are saved one at a time, because each takes ten times its size in heap. */
  private final Semaphore largeDocumentPermit = new Semaphore(1, true);

  @Inject
  public OrderIntake(Database database, Clock clock, RolloutVersion rollout) {
    this.database = database;
    this.clock = clock;
    this.rollout = rollout;
  }

  public Receipt save(Caller caller, XmlBody document) {
    int permits = document.bytes().length > LARGE_BYTES ? 1 : 0;
    if (permits > 0) {
      largeDocumentPermit.acquireUninterruptibly();
    }
    try {
      SplitOrder order = SplitOrder.of(ElementReader.sent(document));
      return database.get(tx -> save(tx, caller, order));
    } finally {
      largeDocumentPermit.release(permits);
    }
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
