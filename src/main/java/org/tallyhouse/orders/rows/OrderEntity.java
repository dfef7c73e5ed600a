package org.tallyhouse.orders.rows;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.tallyhouse.orders.store.RecordKind;
import org.tallyhouse.platform.Exported;

/** The parts of an order that can be imported and exported as flat rows. */
@Exported
public enum OrderEntity {
  ORDER,
  LINE,
  PAYMENT;

  private static final List<OrderField> ORDER_FIELDS =
      Stream.of(
              List.of(
                  OrderField.text("CustomerNo", "BillToID"),
                  new OrderField("OrderDate", "", "OrderDate", OrderField.Type.DATE),
                  OrderField.text("Status", "Status"),
                  OrderField.text("Currency", "Currency")),
              address("ShipTo"),
              address("BillTo"))
          .flatMap(List::stream)
          .toList();
  private static final List<OrderField> LINE_FIELDS =
      List.of(
          new OrderField("ArticleNo", "Item", "ItemID", OrderField.Type.TEXT),
          new OrderField("Quantity", "", "OrderedQty", OrderField.Type.NUMBER),
          new OrderField("UnitPrice", "LinePriceInfo", "UnitPrice", OrderField.Type.NUMBER),
          OrderField.text("ShipNode", "ShipNode"));
  private static final List<OrderField> PAYMENT_FIELDS =
      List.of(
          OrderField.text("PaymentType", "PaymentType"),
          new OrderField("Amount", "", "MaxChargeLimit", OrderField.Type.NUMBER),
          OrderField.text("Reference", "PaymentReference1"));

  private static List<OrderField> address(String role) {
    BiFunction<String, String, OrderField> field =
        (name, attribute) ->
            new OrderField(role + name, "PersonInfo" + role, attribute, OrderField.Type.TEXT);
    return List.of(
        field.apply("AddressNo", "AddressID"),
        field.apply("Name", "Name"),
        field.apply("Line1", "AddressLine1"),
        field.apply("Line2", "AddressLine2"),
        field.apply("PostalCode", "ZipCode"),
        field.apply("City", "City"),
        field.apply("State", "State"),
        field.apply("Country", "Country"));
  }

  List<OrderField> fields() {
    return switch (this) {
      case ORDER -> ORDER_FIELDS;
      case LINE -> LINE_FIELDS;
      case PAYMENT -> PAYMENT_FIELDS;
    };
  }

  RecordKind kind() {
    return switch (this) {
      case ORDER -> RecordKind.ROOT;
      case LINE -> RecordKind.LINE;
      case PAYMENT -> RecordKind.PAYMENT;
    };
  }
}
