package org.tallyhouse.orders.store;

import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.Text;

/** Identifies an order. */
@Exported
public record OrderKey(String enterpriseCode, String orderNo) {
  /** The longest enterprise code, order number, customer number, status or line number. */
  public static final int MAX_LENGTH = 100;

  /** Reads the key that a user sent, and refuses one that no order can have. */
  public static OrderKey of(@Nullable String enterpriseCode, @Nullable String orderNo) {
    return new OrderKey(
        Refusal.required("EnterpriseCode", enterpriseCode, OrderKey::identifier),
        Refusal.required("OrderNo", orderNo, OrderKey::identifier));
  }

  public static String identifier(String text) {
    return Text.identifier(text, MAX_LENGTH);
  }

  /** The refusal for an order that is not there. */
  public Refusal notFound() {
    return Refusal.notFound("The order " + this + " does not exist.");
  }

  @Override
  public String toString() {
    return enterpriseCode + "/" + orderNo;
  }
}
