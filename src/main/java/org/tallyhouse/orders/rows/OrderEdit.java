package org.tallyhouse.orders.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.tallyhouse.orders.change.OrderDraft;
import org.tallyhouse.orders.document.ChildTable;
import org.tallyhouse.orders.document.Element;
import org.tallyhouse.orders.document.ElementReader;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.orders.store.OrderRecord;
import org.tallyhouse.orders.store.RecordKind;
import org.tallyhouse.platform.schema.RowOutcome;

/** Applies flat rows to one order, and notes what they changed for its audit. */
final class OrderEdit {
  private static final OrderRecord.Id ROOT = new OrderRecord.Id(RecordKind.ROOT, "");

  private final OrderDraft draft;
  private final OrderEntity entity;
  private final List<Element> details = new ArrayList<>();
  private final Function<OrderRecord.Id, Optional<OrderRecord>> stored;
  private boolean hasList;

  OrderEdit(
      OrderDraft draft,
      OrderEntity entity,
      Function<OrderRecord.Id, Optional<OrderRecord>> stored) {
    this.stored = stored;
    this.draft = draft;
    this.entity = entity;
  }

  /** Applies a row, or refuses it and changes nothing. */
  RowOutcome apply(OrderRow row) {
    RecordKind kind = entity.kind();
    OrderRecord old = find(new OrderRecord.Id(kind, row.key())).orElse(null);
    Element record = old == null ? blank(row) : ElementReader.stored(old.xml());
    List<Element> changes = assign(record, row.fields());
    if (old != null && changes.isEmpty()) {
      return RowOutcome.UNCHANGED;
    }
    int position = old == null ? draft.nextPosition() : old.position();
    OrderRecord changed = new OrderRecord(draft.id(), kind, row.key(), position, record.xml());
    draft.requireRoom(changed.bytes() - (old == null ? 0 : old.bytes()));
    if (kind == RecordKind.ROOT) {
      draft.index(record);
    } else if (old == null) {
      ensureList(row.order());
    }
    draft.put(old, changed);
    Element detail =
        new Element("OrderAuditDetail").set("Entity", kind.tag()).set("Key", row.key());
    if (old != null) {
      changes.forEach(detail::add);
    }
    details.add(detail.set("Action", old == null ? "Created" : "Updated"));
    return old == null ? RowOutcome.CREATED : RowOutcome.UPDATED;
  }

  /** Appends the audit and returns the draft, or nothing if no row changed the order. */
  Optional<OrderDraft> finish(String externalSystem) {
    if (!draft.isChanged()) {
      return Optional.empty();
    }
    draft.audit("Updated", "", externalSystem, details);
    return Optional.of(draft);
  }

  private Optional<OrderRecord> find(OrderRecord.Id id) {
    return draft.pending(id).or(() -> stored.apply(id));
  }

  private Element blank(OrderRow row) {
    RecordKind kind = entity.kind();
    if (kind != RecordKind.ROOT) {
      return new Element(kind.tag()).set(kind.keyAttribute(), row.key());
    }
    return new Element(kind.tag())
        .set("EnterpriseCode", row.order().enterpriseCode())
        .set("OrderNo", row.order().orderNo())
        .add(new Element(ChildTable.YFS_ORDER_AUDIT.listTag()));
  }

  private List<Element> assign(Element record, Map<String, String> values) {
    List<Element> changes = new ArrayList<>();
    for (OrderField field : entity.storedFields()) {
      String sent = values.get(field.name());
      if (sent == null) {
        continue;
      }
      String before = field.read(record);
      String after = field.normalize(sent);
      if (!after.equals(before)) {
        field.write(record, after);
        changes.add(
            new Element("Attribute")
                .set("Name", field.name())
                .set("OldValue", before)
                .set("NewValue", after));
      }
    }
    return changes;
  }

  private void ensureList(OrderKey key) {
    if (!hasList) {
      // If the root of an existing order is missing, the order has just been archived.
      OrderRecord old = find(ROOT).orElseThrow(() -> OrderHeader.refusalToChange(key));
      Element root = ElementReader.stored(old.xml());
      root.ensure(entity.kind().table().listTag());
      draft.put(old, new OrderRecord(draft.id(), RecordKind.ROOT, "", old.position(), root.xml()));
      hasList = true;
    }
  }
}
