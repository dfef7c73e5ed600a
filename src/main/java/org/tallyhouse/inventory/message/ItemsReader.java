package org.tallyhouse.inventory.message;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.Attributes;
import org.tallyhouse.inventory.Quantities;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyField;
import org.tallyhouse.inventory.SupplyKey;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.Names;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlCursor;

/** Reads the items of a message into a block. Every supply of every load passes through here. */
final class ItemsReader {
  private static final int MAX_PROBLEMS = 5000;
  private static final int FIELDS = SupplyField.ALL.size();
  private static final int QUANTITY = FIELDS;
  private static final int AVAILABILITY = FIELDS + 1;

  /** Each attribute's place in an array of values: the key's fields first, as the key has them. */
  private static final List<String> NAMES =
      Stream.concat(
              SupplyField.ALL.stream().map(SupplyField::xmlName),
              Stream.of("Quantity", "AvailabilityType"))
          .toList();

  private static final Names<Integer> PLACES =
      Names.of(IntStream.range(0, NAMES.size()).boxed().toList(), NAMES::get)
          .also("OrganizationCode", SupplyField.ORGANIZATION.position());

  private final List<Problem> problems;
  private final Set<String> unknown = new LinkedHashSet<>();
  private final ItemBlock.Builder block = new ItemBlock.Builder();

  /** The current item's ItemID as written, for messages. */
  private @Nullable String itemId;

  private int suppliesOfItem;

  ItemsReader(List<Problem> problems) {
    this.problems = problems;
  }

  ItemBlock block() {
    return block.build();
  }

  Set<String> unknown() {
    return unknown;
  }

  /** Reads the children of an {@code <Items>}. */
  void readItems(XmlCursor xml) throws BadXml {
    while (xml.nextChildWithoutText()) {
      itemId = null;
      if (xml.is("Item")) {
        readItem(xml);
      } else {
        skip(xml);
      }
    }
  }

  private void readItem(XmlCursor xml) throws BadXml {
    @Nullable String[] item = collect(xml, new String[NAMES.size()]);
    int line = xml.line();
    itemId = item[SupplyField.ITEM_ID.position()];
    suppliesOfItem = 0;
    parse(item, line);
    boolean hasQuantity = item[QUANTITY] != null;
    item[QUANTITY] = null;
    readSupplies(xml, item);

    if (suppliesOfItem == 0) {
      if (hasQuantity) {
        report(
            xml,
            new Problem(
                itemId,
                "Quantity",
                null,
                subject() + " has a Quantity but no <Supply> to hold it.",
                line));
      }
      requireKey(xml, item, line);
      block.addItemWithoutSupply(SupplyKey.of(item));
    } else if (hasQuantity) {
      unknown.add("Item/@Quantity");
    }
  }

  /** Reads the children of an {@code <Item>} or its {@code <Supplies>}. */
  private void readSupplies(XmlCursor xml, @Nullable String[] item) throws BadXml {
    while (xml.nextChildWithoutText()) {
      if (xml.is("Supply")) {
        readSupply(xml, item);
      } else if (xml.is("Supplies")) {
        for (int i = 0; i < xml.attributeCount(); i++) {
          unknown.add("Supplies/@" + xml.attributeName(i));
        }
        readSupplies(xml, item);
      } else {
        skip(xml);
      }
    }
  }

  private void readSupply(XmlCursor xml, @Nullable String[] item) throws BadXml {
    @Nullable String[] values = collect(xml, new String[NAMES.size()]);
    int line = xml.line();
    while (xml.nextChildWithoutText()) {
      if (xml.is("Tag")) {
        collect(xml, values);
        skipChildren(xml);
      } else {
        skip(xml);
      }
    }
    parse(values, line);
    for (int i = 0; i < values.length; i++) {
      values[i] = values[i] == null ? item[i] : values[i];
    }
    if (suppliesOfItem == 0) {
      requireKey(xml, values, line);
    }
    SupplyKey key = SupplyKey.of(values);
    block.addSupply(
        new Supply(
            key,
            quantity(xml, values[QUANTITY], line),
            requireNonNullElse(values[AVAILABILITY], Supply.TRACK)),
        suppliesOfItem++ == 0);
    if (block.size() > XmlBody.MAX_BYTES) {
      throw xml.bad("The message holds over 16 MB of supplies. Send fewer in each <Items>.");
    }
  }

  private long quantity(XmlCursor xml, @Nullable String text, int line) throws BadXml {
    try {
      if (text != null) {
        return Quantities.parse(text);
      }
      report(
          xml,
          new Problem(
              itemId, "Quantity", null, subject() + " has a supply with no Quantity.", line));
    } catch (BadValue e) {
      report(xml, Problem.of(itemId, "Quantity", requireNonNull(text), e, line));
    }
    return 0;
  }

  /** Puts the current element's attributes that are not blank in their places. */
  private @Nullable String[] collect(XmlCursor xml, @Nullable String[] values) throws BadXml {
    for (int i = 0, count = xml.attributeCount(); i < count; i++) {
      String name = xml.attributeName(i);
      Integer place = PLACES.find(name);
      String value = Text.trim(xml.attributeValue(i));
      if (place == null) {
        if (!xml.isSchemaHint(i)) {
          unknown.add(xml.name() + "/@" + name);
        }
      } else if (values[place] == null) {
        values[place] = value.isEmpty() ? null : value;
      } else if (!value.isEmpty() && !value.equals(values[place])) {
        report(
            xml, Problem.of(itemId, name, value, Attributes.givenTwice(values[place]), xml.line()));
      }
    }
    return values;
  }

  /** Turns all values but the quantity into their stored form. A bad one becomes empty. */
  private void parse(@Nullable String[] values, int line) {
    for (int i = 0; i < values.length; i++) {
      String text = values[i];
      if (text != null && i != QUANTITY) {
        try {
          values[i] =
              i == AVAILABILITY ? Supply.availability(text) : SupplyField.ALL.get(i).parse(text);
        } catch (BadValue e) {
          problems.add(Problem.of(itemId, NAMES.get(i), text, e, line));
          values[i] = "";
        }
      }
    }
  }

  private void requireKey(XmlCursor xml, @Nullable String[] values, int line) throws BadXml {
    for (SupplyField field : List.of(SupplyField.ITEM_ID, SupplyField.ORGANIZATION)) {
      if (values[field.position()] == null) {
        report(
            xml,
            new Problem(
                itemId,
                field.xmlName(),
                null,
                subject() + " has no " + field.xmlName() + ".",
                line));
      }
    }
    checkProblemCount(xml);
  }

  private void skip(XmlCursor xml) throws BadXml {
    if (xml.is("Item") || xml.is("Supply") || xml.is("Tag")) {
      String cause =
          "<%s> is in an unexpected place at line %d. The order is Items, Item, Supplies, Supply, Tag."
              .formatted(xml.name(), xml.line());
      report(xml, new Problem(itemId, null, null, cause, xml.line()));
    } else {
      unknown.add("<" + xml.name() + ">");
    }
    skipChildren(xml);
  }

  void skipChildren(XmlCursor xml) throws BadXml {
    while (xml.nextChild()) {
      skip(xml);
    }
  }

  private String subject() {
    return itemId == null ? "An item" : "Item " + Text.plain(itemId, 120);
  }

  private void report(XmlCursor xml, Problem problem) throws BadXml {
    problems.add(problem);
    checkProblemCount(xml);
  }

  private void checkProblemCount(XmlCursor xml) throws BadXml {
    if (problems.size() >= MAX_PROBLEMS) {
      throw xml.bad(
          "Reading stopped at line " + xml.line() + ", after " + problems.size() + " problems.");
    }
  }
}
