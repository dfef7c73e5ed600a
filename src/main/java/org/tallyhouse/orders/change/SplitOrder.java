package org.tallyhouse.orders.change;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tallyhouse.orders.document.ChildTable;
import org.tallyhouse.orders.document.Element;
import org.tallyhouse.orders.store.OrderHeader;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.orders.store.OrderRecord;
import org.tallyhouse.orders.store.RecordKind;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.Numbers;

/**
 * An order's document, checked and split into the records that are stored.
 *
 * @param lines the XML of each line by its key, in document order
 * @param payments the same for the payments
 */
record SplitOrder(
    OrderKey key,
    Element root,
    Map<String, String> lines,
    Map<String, String> payments,
    List<String> audits,
    int openHolds) {

  private static final Set<String> RESOLVED = Set.of("1300", "resolved", "released", "closed");

  /** Splits a document. This removes the lines, payments and audits from the given element. */
  static SplitOrder of(Element order) {
    if (!order.is("Order")) {
      throw Refusal.invalid("The document's root must be <Order>, with one order to a request.");
    }
    OrderKey key = OrderKey.of(order.get("EnterpriseCode"), order.get("OrderNo"));
    order.ensure(ChildTable.YFS_ORDER_AUDIT.listTag());
    List<Element> lines = ChildTable.YFS_ORDER_LINE.takeFrom(order);
    int openHolds = openHolds(order);
    for (int i = 0; i < lines.size(); i++) {
      Element line = lines.get(i);
      Refusal.parameter(
          "OrderLine[" + (i + 1) + "]/@OrderedQty", line.get("OrderedQty"), Numbers::decimal);
      openHolds += openHolds(line);
    }
    return new SplitOrder(
        key,
        order,
        byKey(RecordKind.LINE, lines),
        byKey(RecordKind.PAYMENT, ChildTable.YFS_PAYMENT.takeFrom(order)),
        ChildTable.YFS_ORDER_AUDIT.takeFrom(order).stream().map(Element::xml).toList(),
        openHolds);
  }

  private static int openHolds(Element owner) {
    return (int)
        ChildTable.YFS_ORDER_HOLD_TYPE.in(owner).stream()
            .filter(hold -> !RESOLVED.contains(OrderHeader.statusKey(hold.get("Status"))))
            .count();
  }

  /** Maps records by their number. One that has no number gets the lowest that is free. */
  private static Map<String, String> byKey(RecordKind kind, List<Element> records) {
    List<String> keys = records.stream().map(record -> ownKey(kind, record)).toList();
    Set<String> taken = new HashSet<>(keys);
    Map<String, String> byKey = new LinkedHashMap<>();
    int spare = 0;
    for (int i = 0; i < records.size(); i++) {
      String key = keys.get(i);
      while (key.isEmpty()) {
        spare++;
        key = taken.contains(Integer.toString(spare)) ? "" : Integer.toString(spare);
      }
      if (byKey.put(key, records.get(i).xml()) != null) {
        throw Refusal.invalid(
            "More than one %s has the %s %s.".formatted(kind.tag(), kind.keyAttribute(), key));
      }
    }
    return byKey;
  }

  private static String ownKey(RecordKind kind, Element record) {
    String number = number(record, kind.keyAttribute());
    String sub = kind == RecordKind.LINE ? number(record, "SubLineNo") : "";
    return number.isEmpty() || sub.isEmpty() || sub.equals("1") ? number : number + "." + sub;
  }

  private static String number(Element record, String attribute) {
    return requireNonNullElse(
        Refusal.parameter(attribute, record.get(attribute), OrderKey::identifier), "");
  }

  /** All records but the audits. */
  List<OrderRecord> records(long orderId) {
    List<OrderRecord> records = new ArrayList<>();
    records.add(new OrderRecord(orderId, RecordKind.ROOT, "", 0, root.xml()));
    for (RecordKind kind : List.of(RecordKind.LINE, RecordKind.PAYMENT)) {
      int position = 0;
      for (var record : (kind == RecordKind.LINE ? lines : payments).entrySet()) {
        records.add(new OrderRecord(orderId, kind, record.getKey(), ++position, record.getValue()));
      }
    }
    return records;
  }
}
