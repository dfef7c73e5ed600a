package org.tallyhouse.orders.store;

import java.util.List;
import org.tallyhouse.orders.document.ChildTable;

/** What a row of order_record holds. */
public enum RecordKind {
  /** The order's root element, with everything that is not a line, a payment or an audit. */
  ROOT,
  LINE,
  PAYMENT,
  AUDIT;

  static final List<RecordKind> LISTED = List.of(LINE, PAYMENT, AUDIT);

  static RecordKind of(String code) {
    return switch (code) {
      case "R" -> ROOT;
      case "L" -> LINE;
      case "P" -> PAYMENT;
      default -> AUDIT;
    };
  }

  public String code() {
    return name().substring(0, 1);
  }

  public ChildTable table() {
    return switch (this) {
      case LINE -> ChildTable.YFS_ORDER_LINE;
      case PAYMENT -> ChildTable.YFS_PAYMENT;
      case AUDIT -> ChildTable.YFS_ORDER_AUDIT;
      case ROOT -> throw new IllegalStateException("The root is in no list.");
    };
  }

  public String tag() {
    return this == ROOT ? "Order" : table().recordTag();
  }

  /** The attribute that numbers a line or a payment. */
  public String keyAttribute() {
    return this == LINE ? "PrimeLineNo" : "PaymentNo";
  }
}
