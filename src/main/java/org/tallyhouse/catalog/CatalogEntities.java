package org.tallyhouse.catalog;

import static org.tallyhouse.platform.schema.EntityField.key;
import static org.tallyhouse.platform.schema.EntityField.optional;
import static org.tallyhouse.platform.schema.EntityField.required;
import static org.tallyhouse.platform.schema.FieldType.code;
import static org.tallyhouse.platform.schema.FieldType.line;
import static org.tallyhouse.platform.schema.FieldType.lines;

import java.util.List;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.schema.EntityType;
import org.tallyhouse.platform.schema.FieldType;

/** The catalog's entities. Each has one key field, which comes first, and a field Name. */
@Exported
public final class CatalogEntities {
  /** The type of every key, and of the fields that refer to one. */
  public static final FieldType KEY = line(100);

  public static final FieldType CURRENCY = code(3);

  public static final EntityType ARTICLE =
      EntityType.of(
          "Article",
          key("ArticleNo", KEY),
          required("Name", line(200)),
          optional("Description", lines(2000)),
          optional("UnitOfMeasure", code(40)),
          optional("Price", FieldType.DECIMAL),
          optional("Currency", CURRENCY),
          optional("Gtin", line(14)),
          optional("IsActive", FieldType.FLAG));

  public static final EntityType ADDRESS =
      EntityType.of(
          "Address",
          key("AddressNo", KEY),
          optional("Name", line(200)),
          optional("Line1", line(200)),
          optional("Line2", line(200)),
          optional("PostalCode", line(20)),
          optional("City", line(100)),
          optional("State", line(100)),
          optional("Country", line(100)));

  public static final EntityType CUSTOMER =
      EntityType.of(
          "Customer",
          key("CustomerNo", KEY),
          required("Name", line(200)),
          optional("Email", line(254)),
          optional("Phone", line(50)),
          optional("AddressNo", KEY).referringTo("Address"),
          optional("ParentCustomerNo", KEY).referringTo("Customer"));

  /** All entities, in an order in which each follows those that it refers to. */
  public static final List<EntityType> ALL = List.of(ARTICLE, ADDRESS, CUSTOMER);

  private CatalogEntities() {}

  /** The entity of a name in any letter case. */
  public static EntityType named(String name) {
    return ALL.stream()
        .filter(type -> type.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> Refusal.notFound("The catalog has no such entity."));
  }
}
