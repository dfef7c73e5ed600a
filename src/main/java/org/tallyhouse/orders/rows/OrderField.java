package org.tallyhouse.orders.rows;

import java.util.Optional;
import org.tallyhouse.orders.document.Element;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;

/**
 * Where a flat field stands in a record's XML.
 *
 * @param child the child element that has the attribute, or "" for the record itself
 */
record OrderField(String name, String child, String attribute, Type type) {
  /** How a field's values are compared and exported. */
  enum Type {
    TEXT,
    NUMBER,
    DATE;

    String plain(String text) {
      return switch (this) {
        case TEXT -> text;
        case NUMBER -> Numbers.tidy(Numbers.decimal(text)).toPlainString();
        case DATE -> Dates.written(text).iso();
      };
    }
  }

  static OrderField text(String name, String attribute) {
    return new OrderField(name, "", attribute, Type.TEXT);
  }

  /** The field's value in a record, or "". */
  String read(Element record) {
    Optional<Element> owner = child.isEmpty() ? Optional.of(record) : record.child(child);
    return plain(owner.map(element -> element.get(attribute)).orElse(""));
  }

  /** A value in the one spelling by which it is compared. */
  String plain(String value) {
    String text = Text.trim(value);
    try {
      return text.isEmpty() ? "" : type.plain(text);
    } catch (BadValue e) {
      // A posted order's prices and amounts are kept unchecked, like all its other attributes.
      return text;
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
