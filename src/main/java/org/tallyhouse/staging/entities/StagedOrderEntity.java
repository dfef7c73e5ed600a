package org.tallyhouse.staging.entities;

import static java.util.Objects.requireNonNull;
import static org.tallyhouse.catalog.CatalogEntities.CURRENCY;
import static org.tallyhouse.catalog.CatalogEntities.NUMBER;
import static org.tallyhouse.platform.schema.EntityField.key;
import static org.tallyhouse.platform.schema.EntityField.optional;
import static org.tallyhouse.platform.schema.FieldType.line;

import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.catalog.CatalogEntities;
import org.tallyhouse.catalog.References;
import org.tallyhouse.orders.rows.OrderEntity;
import org.tallyhouse.orders.rows.OrderExport;
import org.tallyhouse.orders.rows.OrderImport;
import org.tallyhouse.orders.rows.OrderRow;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.ExportPage;
import org.tallyhouse.platform.schema.FieldType;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowOutcome;
import org.tallyhouse.platform.schema.RowResult;
import org.tallyhouse.platform.schema.StoredRow;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Numbers;

/** Orders, their lines or their payments, which go into the same orders as the REST API's. */
record StagedOrderEntity(OrderEntity part, OrderImport imports, OrderExport exports)
    implements StagingEntity {
  private static final FieldType NAME = line(OrderKey.MAX_LENGTH);
  private static final EntityField ENTERPRISE = key("EnterpriseCode", NAME);
  private static final EntityField ORDER_NO = key("OrderNo", NAME);

  /** A line's or payment's own number is its third field. */
  private static final int OWN_KEY = 2;

  private static final EntityType ORDER =
      EntityType.of(
          "Order",
          ENTERPRISE,
          ORDER_NO,
          optional("CustomerNo", NUMBER).referringTo("Customer"),
          optional("OrderDate", FieldType.MOMENT),
          optional("Status", NAME),
          optional("Currency", CURRENCY),
          optional("ShipToAddressNo", NUMBER).referringTo("Address"),
          optional("BillToAddressNo", NUMBER).referringTo("Address"));

  private static final EntityType LINE =
      EntityType.of(
          "OrderLine",
          ENTERPRISE,
          ORDER_NO,
          key("LineNo", NAME),
          optional("ArticleNo", NUMBER).referringTo("Article"),
          optional("Quantity", FieldType.DECIMAL),
          optional("UnitPrice", FieldType.DECIMAL),
          optional("ShipNode", NAME));

  private static final EntityType PAYMENT =
      EntityType.of(
          "Payment",
          ENTERPRISE,
          ORDER_NO,
          key("PaymentNo", NAME),
          optional("PaymentType", NAME),
          optional("Amount", FieldType.DECIMAL),
          optional("Reference", line(200)));

  @Override
  public EntityType type() {
    return switch (part) {
      case ORDER -> ORDER;
      case LINE -> LINE;
      case PAYMENT -> PAYMENT;
    };
  }

  @Override
  public int rowsPerStep() {
    return 1000;
  }

  @Override
  public List<ImportPass> passes() {
    return List.of(this::upsert);
  }

  private List<RowResult> upsert(Transaction tx, ImportContext origin, List<Row> rows) {
    References references = new References(tx, type(), rows);
    List<OrderRow> sound =
        rows.stream()
            .filter(row -> references.missing(row).isEmpty())
            .map(row -> orderRow(row, references))
            .toList();
    Iterator<OrderImport.Result> results =
        imports.upsert(tx, part, sound, origin.system().name()).iterator();
    return rows.stream()
        .map(references::missing)
        .map(
            errors ->
                errors.isEmpty()
                    ? result(results.next())
                    : new RowResult(RowOutcome.FAILED, errors))
        .toList();
  }

  private OrderRow orderRow(Row row, References references) {
    Map<String, String> fields = row.named();
    for (EntityField field : type().fields()) {
      if (field.isKey()) {
        fields.remove(field.name());
      } else if (CatalogEntities.ADDRESS.name().equals(field.references())
          && fields.containsKey(field.name())) {
        copyAddress(references.target(row, field), field.name().replace("AddressNo", ""), fields);
      }
    }
    return new OrderRow(
        new OrderKey(row.text(ENTERPRISE.name()), row.text(ORDER_NO.name())),
        part == OrderEntity.ORDER ? "" : requireNonNull(row.get(OWN_KEY)),
        fields);
  }

  /** An order keeps its address as it was when it was sent, whatever the catalog says later. */
  private static void copyAddress(@Nullable Row address, String role, Map<String, String> fields) {
    for (EntityField field : CatalogEntities.ADDRESS.fields()) {
      fields.put(role + field.name(), address == null ? "" : address.text(field.name()));
    }
  }

  private static RowResult result(OrderImport.Result result) {
    return switch (result.outcome()) {
      case CREATED -> RowResult.of(RowOutcome.CREATED);
      case UPDATED -> RowResult.of(RowOutcome.UPDATED);
      case UNCHANGED -> RowResult.of(RowOutcome.UNCHANGED);
      case REFUSED -> RowResult.failed(requireNonNull(result.error()));
    };
  }

  @Override
  public ExportPage export(
      Caller caller, @Nullable Instant changedSince, @Nullable String cursor, int take) {
    OrderExport.Changes changes = exports.changes(part, changedSince, cursor, take);
    return new ExportPage(
        changes.rows().stream().map(this::stored).toList(), changes.cursor(), changes.more());
  }

  private StoredRow stored(OrderExport.Changed changed) {
    OrderRow row = changed.row();
    Map<String, String> values = new HashMap<>(row.fields());
    values.put(ENTERPRISE.name(), row.order().enterpriseCode());
    values.put(ORDER_NO.name(), row.order().orderNo());
    if (part != OrderEntity.ORDER) {
      values.put(type().fields().get(OWN_KEY).name(), row.key());
    }
    return new StoredRow(
        Row.of(type(), field -> typed(field, values.get(field.name()))),
        changed.changedAt(),
        changed.externalSystem());
  }

  /** Orders that came by REST keep any text, and a client refuses a page with one bad number. */
  private static @Nullable String typed(EntityField field, @Nullable String text) {
    if (text == null) {
      return null;
    }
    try {
      return switch (field.type().kind()) {
        case DECIMAL -> Numbers.tidy(Numbers.decimal(text)).toPlainString();
        case MOMENT -> field.type().read(text).replaceFirst("^[^T]+$", "$0T00:00:00");
        case TEXT, FLAG, DATE -> text;
      };
    } catch (BadValue e) {
      return null;
    }
  }
}
