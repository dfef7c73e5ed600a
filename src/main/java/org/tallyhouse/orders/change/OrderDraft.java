package org.tallyhouse.orders.change;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.orders.document.Element;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.orders.store.OrderRecord;
import org.tallyhouse.orders.store.RecordKind;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.Dates;

/** The changes to one order that are yet to be saved. */
public final class OrderDraft {
  static final long MAX_BYTES = 32 << 20;

  private final OrderHeader before;
  private final Instant time;
  private final ZoneId zone;
  private final Map<OrderRecord.Id, OrderRecord> inserted = new LinkedHashMap<>();
  private final Map<OrderRecord.Id, OrderRecord> updated = new LinkedHashMap<>();
  private final List<OrderRecord> deleted = new ArrayList<>();
  private String customerNo;
  private String status;
  private Instant orderDate;
  private int openHolds;
  private int lastPosition;
  private long bytes;
  private @Nullable String externalSystem;

  OrderDraft(OrderHeader before, Instant time, ZoneId zone) {
    this.before = before;
    this.time = time;
    this.zone = zone;
    this.customerNo = before.customerNo();
    this.status = before.status();
    this.orderDate = before.orderDate();
    this.openHolds = before.openHolds();
    this.lastPosition = before.lastPosition();
    this.bytes = before.bytes();
    this.externalSystem = before.externalSystem();
  }

  public long id() {
    return before.id();
  }

  public boolean isNew() {
    return before.version() == 0;
  }

  public boolean isChanged() {
    return !(inserted.isEmpty() && updated.isEmpty() && deleted.isEmpty());
  }

  /** Copies the attributes that Order Search needs from the order's root into the header. */
  public void index(Element root) {
    String customer = Refusal.parameter("BillToID", root.get("BillToID"), OrderKey::identifier);
    String newStatus = Refusal.parameter("Status", root.get("Status"), OrderKey::identifier);
    Dates.Written date = Refusal.parameter("OrderDate", root.get("OrderDate"), Dates::written);
    customerNo = requireNonNullElse(customer, "");
    status = requireNonNullElse(newStatus, "");
    orderDate = date == null ? Micros.toInstant(id()) : date.at(zone);
  }

  /** The new content of a record, if this draft has inserted or updated it. */
  public Optional<OrderRecord> pending(OrderRecord.Id id) {
    return Optional.ofNullable(inserted.getOrDefault(id, updated.get(id)));
  }

  public int nextPosition() {
    return lastPosition + 1;
  }

  /** Replaces a record, or adds a new one if {@code old} is null. */
  public void put(@Nullable OrderRecord old, OrderRecord record) {
    if (!record.equals(old)) {
      (old == null || inserted.containsKey(old.id()) ? inserted : updated).put(record.id(), record);
      bytes += record.bytes() - (old == null ? 0 : old.bytes());
      lastPosition = Math.max(lastPosition, record.position());
    }
  }

  void delete(OrderRecord record) {
    deleted.add(record);
    bytes -= record.bytes();
  }

  void appendAudit(String xml) {
    int position = nextPosition();
    put(null, new OrderRecord(id(), RecordKind.AUDIT, Integer.toString(position), position, xml));
  }

  /**
   * Replaces the order's content with a document, but keeps the audits that it already has.
   *
   * @param stored all of the order's stored records
   */
  void replace(SplitOrder order, List<OrderRecord> stored) {
    index(order.root());
    openHolds = order.openHolds();
    bytes = stored.stream().mapToLong(OrderRecord::bytes).sum();
    Map<OrderRecord.Id, OrderRecord> left = new HashMap<>();
    Map<String, Integer> knownAudits = new HashMap<>();
    for (OrderRecord record : stored) {
      if (record.kind() == RecordKind.AUDIT) {
        knownAudits.merge(record.xml(), 1, Integer::sum);
      } else {
        left.put(record.id(), record);
      }
    }
    order.records(id()).forEach(record -> put(left.remove(record.id()), record));
    left.values().forEach(this::delete);
    for (String audit : order.audits()) {
      // A document that was read, edited and sent back repeats the stored audits. Skip those.
      if (knownAudits.merge(audit, -1, Integer::sum) < 0) {
        appendAudit(audit);
      }
    }
  }

  /** Appends the audit of this change. */
  public void audit(String reason, String user, @Nullable String system, List<Element> details) {
    externalSystem = system;
    Element audit =
        new Element("OrderAudit")
            .set("Modifyts", time.toString())
            .set("Modifyuserid", user)
            .set("ExternalSystem", requireNonNullElse(system, ""))
            .set("ReasonCode", isNew() ? "Created" : reason)
            .set("OrderVersion", Long.toString(before.version() + 1));
    details.forEach(audit::add);
    appendAudit(audit.xml());
  }

  /** Refuses the change if this many more bytes would take the order past its size limit. */
  public void requireRoom(long moreBytes) {
    if (bytes + moreBytes > MAX_BYTES) {
      throw new Refusal(
          Refusal.Kind.TOO_LARGE,
          "The order " + before.key() + " would be larger than 32 MB, with its audits.");
    }
  }

  public OrderHeader header() {
    return new OrderHeader(
        id(),
        before.key(),
        customerNo,
        status,
        orderDate,
        before.version() + 1,
        time,
        false,
        openHolds,
        lastPosition,
        bytes,
        externalSystem);
  }

  Collection<OrderRecord> inserted() {
    return inserted.values();
  }

  Collection<OrderRecord> updated() {
    return updated.values();
  }

  Collection<OrderRecord> deleted() {
    return deleted;
  }
}
