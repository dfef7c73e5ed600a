package org.tallyhouse.inventory.intake.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.tallyhouse.inventory.intake.format.SupplyValues.AVAILABILITY;
import static org.tallyhouse.inventory.intake.format.SupplyValues.NAMES;
import static org.tallyhouse.inventory.intake.format.SupplyValues.PLACES;
import static org.tallyhouse.inventory.intake.format.SupplyValues.QUANTITY;
import static org.tallyhouse.inventory.intake.format.SupplyValues.TAG_NUMBER;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.attributes.Tags;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlCursor;

/** Reads the items of a message into a block. Every supply of every load passes through here. */
final class ItemsReader {
  private static final int MAX_PROBLEMS = 5000;

  private final List<Problem> problems;
  private final Set<String> unknown = new LinkedHashSet<>();
  private final ItemBlock.Builder block = new ItemBlock.Builder();

  /** The current item's ItemID as written, for messages. */
  private @Nullable String itemId;

  private int suppliesOfItem;
  private boolean rootHasValues;
  private LoadAttributes loadAttributes = new LoadAttributes(new Attributes(new ArrayList<>()));

  ItemsReader(List<Problem> problems) {
    this.problems = problems;
  }

  ItemBlock block() {
    return block.build();
  }

  Set<String> unknown() {
    return unknown;
  }

  /** Reads the children of an {@code <Items>}, given its attributes and its supply values. */
  void readItems(XmlCursor xml, Attributes root, @Nullable String[] shared) throws BadXml {
    loadAttributes = new LoadAttributes(root);
    rootHasValues = Stream.of(shared).anyMatch(Objects::nonNull);
    while (xml.nextChildWithoutText()) {
      itemId = null;
      if (xml.is("Item")) {
        readItem(xml, shared);
      } else {
        skip(xml);
      }
    }
  }

  private void readItem(XmlCursor xml, @Nullable String[] shared) throws BadXml {
    @Nullable String[] item = collect(xml, SupplyValues.empty());
    int line = xml.line();
    itemId = item[SupplyField.ITEM_ID.position()];
    suppliesOfItem = 0;
    parse(item, line);
    boolean hasQuantity = item[QUANTITY] != null;
    if (rootHasValues) {
      SupplyValues.inherit(item, shared);
    }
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
        readSupplies(xml, xml.attributeCount() == 0 ? item : valuesOfSupplies(xml, item));
      } else {
        skip(xml);
      }
    }
  }

  private @Nullable String[] valuesOfSupplies(XmlCursor xml, @Nullable String[] item)
      throws BadXml {
    @Nullable String[] values = collect(xml, SupplyValues.empty());
    if (values[QUANTITY] != null) {
      unknown.add("Supplies/@Quantity");
    }
    parse(values, xml.line());
    SupplyValues.inherit(values, item);
    return values;
  }

  private void readSupply(XmlCursor xml, @Nullable String[] item) throws BadXml {
    @Nullable String[] values = collect(xml, SupplyValues.empty());
    int line = xml.line();
    while (xml.nextChildWithoutText()) {
      if (Tags.isTag(xml)) {
        collect(xml, values);
        skipChildren(xml);
      } else {
        skip(xml);
      }
    }
    parse(values, line);
    SupplyValues.inherit(values, item);
    String tagNumber = values[TAG_NUMBER];
    if (tagNumber != null) {
      readTagNumber(xml, tagNumber, values, line);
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

  private void readTagNumber(XmlCursor xml, String tagNumber, @Nullable String[] values, int line)
      throws BadXml {
    try {
      String lot = Tags.lotNumber(tagNumber, field -> values[field.position()]);
      if (lot != null) {
        values[SupplyField.LOT_NUMBER.position()] = lot;
      }
    } catch (BadValue e) {
      report(xml, Problem.of(itemId, Tags.NUMBER, tagNumber, e, line));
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
          readOther(xml, name, value);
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

  /** Takes an attribute that is none of a supply's. */
  private void readOther(XmlCursor xml, String name, String value) throws BadXml {
    try {
      if (!loadAttributes.check(name, value)) {
        unknown.add(xml.name() + "/@" + name);
      }
    } catch (BadValue e) {
      // On the <Item> itself, the ItemID may not have been reached yet.
      String item =
          itemId != null
              ? itemId
              : new Attributes(new ArrayList<>())
                  .add(xml)
                  .peek(SupplyField.ITEM_ID.xmlName(), text -> text);
      report(xml, Problem.of(item, name, value, e, xml.line()));
    }
  }

  /** Turns the values into their stored form. A bad one becomes empty. */
  private void parse(@Nullable String[] values, int line) {
    for (int i = 0; i < values.length; i++) {
      String text = values[i];
      if (text != null) {
        try {
          values[i] = SupplyValues.parse(i, text);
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
    if (xml.is("Item") || xml.is("Supply") || Tags.isTag(xml)) {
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
