package org.tallyhouse.orders.rows;

import static java.util.Objects.requireNonNull;
import static org.tallyhouse.catalog.CatalogEntities.CURRENCY;
import static org.tallyhouse.catalog.CatalogEntities.KEY;
import static org.tallyhouse.orders.rows.OrderField.IDENTIFIER;
import static org.tallyhouse.orders.rows.OrderField.at;
import static org.tallyhouse.platform.schema.EntityField.key;
import static org.tallyhouse.platform.schema.EntityField.optional;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.catalog.References;
import org.tallyhouse.orders.document.Element;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.orders.store.RecordKind;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.FieldType;
import org.tallyhouse.platform.schema.Row;

/**
 * The parts of an order that integrations import and export as flat rows. Each field is declared
 * here once, with its place in the order's XML. The checks of sent rows, the WSDL, the import and
 * the export all follow from this declaration.
 *
 * <p>A row's key is the EnterpriseCode and the OrderNo, followed by the number of the line or
 * payment if the row is one.
 */
@Exported
public enum OrderEntity {
  ORDER(
      RecordKind.ROOT,
      "Order",
      null,
      at("@BillToID", optional("CustomerNo", KEY).referringTo("Customer")),
      at("@OrderDate", optional("OrderDate", FieldType.DATE_TIME)),
      at("@Status", optional("Status", IDENTIFIER)),
      at("@Currency", optional("Currency", CURRENCY)),
      at("PersonInfoShipTo/@AddressID", optional("ShipToAddressNo", KEY).referringTo("Address")),
      at("PersonInfoBillTo/@AddressID", optional("BillToAddressNo", KEY).referringTo("Address"))),
  LINE(
      RecordKind.LINE,
      "OrderLine",
      "LineNo",
      at("Item/@ItemID", optional("ArticleNo", KEY).referringTo("Article")),
      at("@OrderedQty", optional("Quantity", FieldType.DECIMAL)),
      at("LinePriceInfo/@UnitPrice", optional("UnitPrice", FieldType.DECIMAL)),
      at("@ShipNode", optional("ShipNode", IDENTIFIER))),
  PAYMENT(
      RecordKind.PAYMENT,
      "Payment",
      "PaymentNo",
      at("@PaymentType", optional("PaymentType", IDENTIFIER)),
      at("@MaxChargeLimit", optional("Amount", FieldType.DECIMAL)),
      at("@PaymentReference1", optional("Reference", FieldType.line(200))));

  private final RecordKind kind;

  @SuppressWarnings("ImmutableEnumChecker") // It is never changed once it is built.
  private final EntityType type;

  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  private final List<OrderField> storedFields;

  OrderEntity(RecordKind kind, String entityName, @Nullable String ownKey, OrderField... fields) {
    Stream<EntityField> keys =
        Stream.of("EnterpriseCode", "OrderNo", ownKey)
            .filter(Objects::nonNull)
            .map(name -> key(name, IDENTIFIER));
    this.kind = kind;
    this.type =
        new EntityType(
            entityName,
            Stream.concat(keys, Stream.of(fields).map(OrderField::declaration)).toList());
    this.storedFields = Stream.of(fields).flatMap(OrderField::withAddressCopy).toList();
  }

  /** The entity as integrations see it. */
  public EntityType type() {
    return type;
  }

  RecordKind kind() {
    return kind;
  }

  /** The fields that an import writes into the XML: all but the key, plus copies of addresses. */
  List<OrderField> storedFields() {
    return storedFields;
  }

  /** The change that a sent row asks for. Each address that it names is copied from the catalog. */
  public OrderRow change(Row row, References references) {
    Map<String, String> values = row.named();
    for (EntityField field : type.fields()) {
      if (OrderField.isAddress(field) && values.containsKey(field.name())) {
        OrderField.copyAddress(field, references.target(row, field), values);
      }
    }
    OrderKey order = new OrderKey(requireNonNull(row.get(0)), requireNonNull(row.get(1)));
    return new OrderRow(order, this == ORDER ? "" : requireNonNull(row.get(2)), values);
  }

  /** The exported row of a stored record. */
  Row export(OrderKey order, String ownKey, Element record) {
    @Nullable String[] values = new String[type.fields().size()];
    values[0] = order.enterpriseCode();
    values[1] = order.orderNo();
    if (this != ORDER) {
      values[2] = ownKey;
    }
    for (OrderField field : storedFields) {
      int index = type.indexOf(field.name());
      if (index >= 0) {
        values[index] = field.export(record);
      }
    }
    return new Row(type, values);
  }
}
