package org.tallyhouse.orders.document;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tallyhouse.platform.Exported;

/**
 * An order with the records of some tables taken out. Each record is one line of XML.
 *
 * @param root the XML of the order without the records in {@code lists}
 */
@Exported
public record OrderParts(String root, Map<ChildTable, List<String>> lists) {
  public List<String> records(ChildTable table) {
    return lists.getOrDefault(table, List.of());
  }

  /** The same order with exactly these tables taken out, and all others put back into the root. */
  public OrderParts regroup(Set<ChildTable> apart) {
    Map<ChildTable, List<String>> regrouped = new EnumMap<>(ChildTable.class);
    Element order = null;
    for (ChildTable table : ChildTable.values()) {
      boolean isApart = lists.containsKey(table);
      if (isApart && apart.contains(table)) {
        regrouped.put(table, records(table));
      } else if (apart.contains(table) || !records(table).isEmpty()) {
        order = order == null ? ElementReader.stored(root) : order;
        if (isApart) {
          table.putInto(order, records(table));
        } else {
          regrouped.put(table, table.takeFrom(order).stream().map(Element::xml).toList());
        }
      }
    }
    return new OrderParts(order == null ? root : order.xml(), regrouped);
  }

  /** The whole order. */
  public String xml() {
    return regroup(Set.of()).root();
  }
}
