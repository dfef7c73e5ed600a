package org.tallyhouse.orders.document;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.tallyhouse.platform.Exported;

/**
 * The lists that are direct children of an order, named after their tables in Sterling Order
 * Management. Each is looked for only directly below the root, because the same tags also occur
 * deeper, for example inside an audit.
 */
@Exported
public enum ChildTable {
  YFS_ORDER_LINE("OrderLines", "OrderLine"),
  YFS_ORDER_AUDIT("OrderAuditList", "OrderAudit"),
  YFS_PAYMENT("PaymentMethods", "PaymentMethod"),
  YFS_ORDER_HOLD_TYPE("OrderHoldTypes", "OrderHoldType"),
  YFS_NOTES("Notes", "Note"),
  YFS_HEADER_CHARGES("HeaderCharges", "HeaderCharge"),
  YFS_TAX_BREAKUP("HeaderTaxes", "HeaderTax"),
  YFS_INSTRUCTION_DETAIL("Instructions", "Instruction"),
  YFS_REFERENCE_TABLE("References", "Reference"),
  YFS_ORDER_DATE("OrderDates", "OrderDate"),
  YFS_PROMOTION("Promotions", "Promotion"),
  YFS_AWARD("Awards", "Award"),
  YFS_CHARGE_TRANSACTION("ChargeTransactionDetails", "ChargeTransactionDetail"),
  YFS_ORDER_RELEASE("OrderReleases", "OrderRelease");

  private final String listTag;
  private final String recordTag;

  ChildTable(String listTag, String recordTag) {
    this.listTag = listTag;
    this.recordTag = recordTag;
  }

  public String listTag() {
    return listTag;
  }

  public String recordTag() {
    return recordTag;
  }

  /** This table's records in an order, or in a line for the lists that lines have too. */
  public List<Element> in(Element parent) {
    List<Element> records = new ArrayList<>();
    parent.children(listTag).forEach(list -> records.addAll(list.children(recordTag)));
    return records;
  }

  /**
   * Removes this table's records from an order and returns them. The list element stays, with a
   * {@link Node.Gap} wherever records stood between other nodes.
   */
  public List<Element> takeFrom(Element order) {
    List<Element> records = new ArrayList<>();
    List<Element> lists = order.children(listTag);
    for (Element list : lists) {
      List<Node> kept = new ArrayList<>();
      int run = 0;
      for (Node node : list.nodes()) {
        if (node instanceof Element child && child.is(recordTag)) {
          records.add(child);
          run++;
        } else {
          leaveGap(kept, run);
          run = 0;
          kept.add(node);
        }
      }
      // No gap is needed at the end of the last list, since putInto appends the rest there.
      leaveGap(kept, list.equals(lists.getLast()) ? 0 : run);
      list.nodes().clear();
      list.nodes().addAll(kept);
    }
    return records;
  }

  private static void leaveGap(List<Node> nodes, int records) {
    if (records > 0) {
      nodes.add(new Node.Gap(records));
    }
  }

  /** Puts records back where {@link #takeFrom} took them, and any more at the end. */
  public void putInto(Element order, List<String> records) {
    Iterator<Node.Written> rest = records.stream().map(Node.Written::new).toList().iterator();
    List<Element> lists = order.children(listTag);
    for (Element list : lists) {
      List<Node> kept = List.copyOf(list.nodes());
      list.nodes().clear();
      for (Node node : kept) {
        if (node instanceof Node.Gap gap) {
          for (int i = 0; i < gap.records() && rest.hasNext(); i++) {
            list.add(rest.next());
          }
        } else {
          list.add(node);
        }
      }
    }
    rest.forEachRemaining(record -> lists.getLast().add(record));
  }
}
