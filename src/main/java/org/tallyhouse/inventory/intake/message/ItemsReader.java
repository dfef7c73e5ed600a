package org.tallyhouse.inventory.intake.message;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.attributes.Tags;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * Walks the XML inside an {@code <Items>}, of a file or a message, and gives its items to a block.
 */
public final class ItemsReader {
  private static final int MAX_PROBLEMS = 5000;

  private final XmlReader xml;
  private final BlockBuilder block;
  private final SupplyValues ofRoot;
  private final LoadAttributes loadAttributes;

  /**
   * Prepares to read the children of an {@code <Items>}.
   *
   * @param root its attributes, of which the header has been read; the rest is read here
   */
  public ItemsReader(XmlReader xml, Attributes root, BlockBuilder block) {
    this.xml = xml;
    this.block = block;
    this.ofRoot = SupplyValues.ofRoot(root);
    this.loadAttributes = new LoadAttributes(root, block.notation());
    block.unknown().addAll(root.unread());
  }

  /**
   * Reads the child that the parser stands on, to its end.
   *
   * @throws BadXml if the XML is broken, and also for stray text or a message that is over a limit
   */
  public void readChild() throws BadXml {
    block.startItem(null);
    if (xml.is("Item")) {
      readItem();
    } else {
      skip(xml, block);
    }
  }

  private void readItem() throws BadXml {
    SupplyValues written = collect(new SupplyValues());
    int line = xml.line();
    block.startItem(written.get(SupplyField.ITEM_ID));
    SupplyValues item = block.parse(written, ofRoot, line);
    readSupplies(item);
    block.endItem(item, line);
    checkLimits(xml, block);
  }

  /** Reads the children of an {@code <Item>} or its {@code <Supplies>}. */
  private void readSupplies(SupplyValues outer) throws BadXml {
    while (xml.nextChildWithoutText()) {
      if (xml.is("Supply")) {
        readSupply(outer);
      } else if (xml.is("Supplies")) {
        readSupplies(xml.attributeCount() == 0 ? outer : valuesOfSupplies(outer));
      } else {
        skip(xml, block);
      }
      checkLimits(xml, block);
    }
  }

  private SupplyValues valuesOfSupplies(SupplyValues outer) throws BadXml {
    SupplyValues written = collect(new SupplyValues());
    if (written.get(SupplyValues.QUANTITY) != null) {
      block.unknown().add("Supplies/@Quantity");
    }
    return block.parse(written, outer, xml.line());
  }

  private void readSupply(SupplyValues outer) throws BadXml {
    SupplyValues written = collect(new SupplyValues());
    int line = xml.line();
    while (xml.nextChildWithoutText()) {
      if (Tags.isTag(xml)) {
        collect(written);
        while (xml.nextChildWithoutText()) {
          skip(xml, block);
        }
      } else {
        skip(xml, block);
      }
    }
    block.addSupply(block.parse(written, outer, line), line);
  }

  /** Adds the current element's attributes to a supply's values. */
  private SupplyValues collect(SupplyValues written) throws BadXml {
    for (int i = 0, count = xml.attributeCount(); i < count; i++) {
      String name = xml.attributeName(i);
      String value = xml.attributeValue(i);
      try {
        if (!written.put(name, value)
            && !xml.isSchemaHint(i)
            && !loadAttributes.check(name, value)) {
          block.unknown().add(xml.name() + "/@" + name);
        }
      } catch (BadValue e) {
        block.problems().add(Problem.of(itemId(), name, Text.trim(value), e, xml.line()));
        checkLimits(xml, block);
      }
    }
    return written;
  }

  /** On the {@code <Item>} itself, the ItemID may stand after the attribute that is wrong. */
  private @Nullable String itemId() {
    return block.itemId() != null
        ? block.itemId()
        : new Attributes(new ArrayList<>())
            .add(xml)
            .peek(SupplyField.ITEM_ID.xmlName(), text -> text);
  }

  /** Passes over what an element holds. Stock in there is a problem, since it would be lost. */
  static void skipChildren(XmlReader xml, BlockBuilder block) throws BadXml {
    while (xml.nextChild()) {
      skip(xml, block);
    }
  }

  private static void skip(XmlReader xml, BlockBuilder block) throws BadXml {
    if (xml.is("Item") || xml.is("Supply") || Tags.isTag(xml)) {
      String cause =
          "<%s> is in an unexpected place at line %d. The order is Items, Item, Supplies, Supply, Tag."
              .formatted(xml.name(), xml.line());
      block.problems().add(new Problem(block.itemId(), null, null, cause, xml.line()));
      checkLimits(xml, block);
    } else {
      block.unknown().add("<" + xml.name() + ">");
    }
    skipChildren(xml, block);
  }

  private static void checkLimits(XmlReader xml, BlockBuilder block) throws BadXml {
    int problems = block.problems().size();
    if (problems >= MAX_PROBLEMS) {
      throw xml.bad("Reading stopped at line " + xml.line() + ", after " + problems + " problems.");
    }
    if (block.size() > XmlBody.MAX_BYTES) {
      throw xml.bad("The message holds over 16 MB of supplies. Send fewer in each <Items>.");
    }
  }
}
