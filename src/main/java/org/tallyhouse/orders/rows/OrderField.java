package org.tallyhouse.orders.rows;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.catalog.CatalogEntities;
import org.tallyhouse.orders.document.Element;
import org.tallyhouse.orders.store.OrderKey;
import org.tallyhouse.platform.schema.EntityField;
import org.tallyhouse.platform.schema.FieldType;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;

/**
 * A field of a flat row, and the attribute that holds it in the XML of an order, line or payment.
 *
 * @param child the child element that has the attribute, or "" if the record itself has it
 */
record OrderField(EntityField declaration, String child, String attribute) {
  static final FieldType IDENTIFIER = FieldType.line(OrderKey.MAX_LENGTH);

  /** The attributes of an order's address, for the catalog's fields that are named otherwise. */
  private static final Map<String, String> ADDRESS_ATTRIBUTES =
      Map.of("Line1", "AddressLine1", "Line2", "AddressLine2", "PostalCode", "ZipCode");

  /** A field at a path from the record, such as "@ShipNode" or "Item/@ItemID". */
  static OrderField at(String path, EntityField declaration) {
    String[] parts = path.split("/?@", 2);
    return new OrderField(declaration, parts[0], parts[1]);
  }

  String name() {
    return declaration.name();
  }

  static boolean isAddress(EntityField field) {
    return CatalogEntities.ADDRESS.name().equals(field.references());
  }

  /**
   * This field and, if it names an address, the fields that hold the order's copy of that address.
   * An order keeps the address as it was when the order was sent, whatever the catalog says later.
   */
  Stream<OrderField> withAddressCopy() {
    if (!isAddress(declaration)) {
      return Stream.of(this);
    }
    Stream<OrderField> copy =
        CatalogEntities.ADDRESS.fields().stream()
            .filter(part -> !part.isKey())
            .map(part ->
                new OrderField(
                    EntityField.optional(copyName(declaration, part), part.type()),
                    child,
                    ADDRESS_ATTRIBUTES.getOrDefault(part.name(), part.name())));
    return Stream.concat(Stream.of(this), copy);
  }

  /** Puts a copy of an address among a row's values. With no address, the copy is cleared. */
  static void copyAddress(
      EntityField reference, @Nullable Row address, Map<String, String> values) {
    for (EntityField part : CatalogEntities.ADDRESS.fields()) {
      values.put(copyName(reference, part), address == null ? "" : address.text(part.name()));
    }
  }

  /** For example, the City of the address in ShipToAddressNo is copied to ShipToCity. */
  private static String copyName(EntityField reference, EntityField part) {
    return reference.name().replace("AddressNo", part.name());
  }

  /** The field's normalized value in a record, or "" if the record has none. */
  String read(Element record) {
    return normalize(written(record));
  }

  /** A value in the one spelling in which values are compared and stored. */
  String normalize(String value) {
    String text = Text.trim(value);
    // An order that came over REST may hold any text in a price or an amount. It is kept as it is.
    return requireNonNullElse(parse(text), text);
  }

  /**
   * The field's value for an export, or null if it has none. A number or date that cannot be read
   * is left out, because a SOAP client would refuse the whole page over it.
   */
  @Nullable String export(Element record) {
    String value = parse(written(record));
    boolean lacksTime =
        value != null
            && declaration.type().kind() == FieldType.Kind.DATE_TIME
            && !value.contains("T");
    return lacksTime ? value + "T00:00:00" : value;
  }

  private String written(Element record) {
    Optional<Element> owner = child.isEmpty() ? Optional.of(record) : record.child(child);
    return owner.map(element -> element.get(attribute)).orElse("");
  }

  /** Returns null for a text that is empty or unreadable. The limits of sent rows do not apply. */
  private @Nullable String parse(String text) {
    if (text.isEmpty()) {
      return null;
    }
    try {
      return switch (declaration.type().kind()) {
        case DECIMAL -> Numbers.tidy(Numbers.decimal(text)).toPlainString();
        case DATE_TIME -> Dates.written(text).iso();
        case TEXT, FLAG, DATE -> text;
      };
    } catch (BadValue _) {
      return null;
    }
  }

  void write(Element record, String value) {
    if (child.isEmpty()) {
      record.set(attribute, value);
      return;
    }
    Element owner = record.ensure(child).set(attribute, value);
    if (owner.isEmpty()) {
      record.nodes().remove(owner);
    }
  }
}
