package org.tallyhouse.staging.entities;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.FieldType;
import org.tallyhouse.platform.schema.Row;

/** Declares the entity Supply from the inventory's fields, and maps its rows to supplies. */
final class SupplyRows {
  static final String SHIP_NODE = "ShipNode";
  private static final String AVAILABILITY = "AvailabilityType";
  private static final String QUANTITY = "Quantity";

  static final EntityType TYPE = declare();

  private SupplyRows() {}

  private static EntityType declare() {
    List<EntityField> fields = new ArrayList<>();
    fields.add(EntityField.key(SHIP_NODE, FieldType.line(100)));
    for (SupplyField field : SupplyField.ALL) {
      FieldType like =
          switch (field.kind()) {
            case IDENTIFIER -> FieldType.line(field.maxLength());
            case CODE -> FieldType.code(field.maxLength());
            case DATE -> FieldType.DATE;
          };
      String defaultValue = field.defaultValue().isEmpty() ? null : field.defaultValue();
      fields.add(
          new EntityField(
              field.xmlName(),
              like.readBy(field::parse),
              true,
              field.isRequired(),
              null,
              defaultValue));
    }
    fields.add(new EntityField(AVAILABILITY, FieldType.code(40), false, false, null, Supply.TRACK));
    fields.add(
        EntityField.required(
            QUANTITY,
            new FieldType(
                FieldType.Kind.DECIMAL,
                "Decimal, up to 12 digits and 4 places",
                text -> Quantities.text(Quantities.parse(text)))));
    return new EntityType("Supply", fields);
  }

  static SupplyKey key(Row row) {
    return SupplyKey.of(
        SupplyField.ALL.stream().map(field -> row.text(field.xmlName())).toArray(String[]::new));
  }

  static Supply supply(Row row) {
    return new Supply(key(row), Quantities.parse(row.text(QUANTITY)), row.text(AVAILABILITY));
  }

  static Row row(String shipNode, Supply supply) {
    @Nullable String[] values = new String[TYPE.fields().size()];
    values[TYPE.indexOf(SHIP_NODE)] = shipNode;
    for (SupplyField field : SupplyField.ALL) {
      values[TYPE.indexOf(field.xmlName())] = supply.key().get(field);
    }
    values[TYPE.indexOf(AVAILABILITY)] = supply.availability();
    values[TYPE.indexOf(QUANTITY)] = Quantities.text(supply.quantity());
    return new Row(TYPE, values);
  }
}
