package org.tallyhouse.orders;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.tallyhouse.platform.Exported;

/** The parts of an order that can be imported and exported as flat rows. */
@Exported
public enum OrderEntity {
  ORDER,
  LINE,
  PAYMENT;

  private static final List<Field> ORDER_FIELDS =
      Stream.of(
              List.of(
                  Field.text("CustomerNo", "BillToID"),
                  new Field("OrderDate", "", "OrderDate", Field.Type.DATE),
                  Field.text("Status", "Status"),
                  Field.text("Currency", "Currency")),
              address("ShipTo"),
              address("BillTo"))
          .flatMap(List::stream)
          .toList();
  private static final List<Field> LINE_FIELDS =
      List.of(
          new Field("ArticleNo", "Item", "ItemID", Field.Type.TEXT),
          new Field("Quantity", "", "OrderedQty", Field.Type.NUMBER),
          new Field("UnitPrice", "LinePriceInfo", "UnitPrice", Field.Type.NUMBER),
          Field.text("ShipNode", "ShipNode"));
  private static final List<Field> PAYMENT_FIELDS =
      List.of(
          Field.text("PaymentType", "PaymentType"),
          new Field("Amount", "", "MaxChargeLimit", Field.Type.NUMBER),
          Field.text("Reference", "PaymentReference1"));

  private static List<Field> address(String role) {
    BiFunction<String, String, Field> field =
        (name, attribute) ->
            new Field(role + name, "PersonInfo" + role, attribute, Field.Type.TEXT);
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

  List<Field> fields() {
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
