package org.tallyhouse.inventory.intake.format;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.message.BlockBuilder;
import org.tallyhouse.inventory.intake.message.ItemsReader;
import org.tallyhouse.inventory.intake.message.RootAttributes;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * One pass over an XML stock file. Each {@code <Items>} becomes a block, or several if it is large,
 * and so does each run of {@code <Item>}s that stand directly in {@code <Inventory>}.
 */
final class XmlFileReader {
  /**
   * A block is also ended past this size, so that only one huge item can break a message's limit.
   * Neither this nor the way that it is measured may change: see {@link StockFormat#readItems}.
   */
  private static final int SPLIT_SIZE = 2 << 20;

  /**
   * Up to this size, a parked message gets the attributes around its items just as they were
   * written.
   */
  private static final int USUAL_ROOT_SIZE = 4 << 10;

  /** What a block takes from the elements around its items, as that was written. */
  private record Outer(Map<String, String> attributes, Map<String, String> namespaces) {
    static final Outer NONE = new Outer(Map.of(), Map.of());

    /** This with further attributes of the current element, which win. */
    Outer with(XmlReader xml, Map<String, String> own) {
      Map<String, String> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      merged.putAll(attributes);
      merged.putAll(own);
      List.of(Header.GROUP_ID, Header.SEQUENCE, Header.COUNT).forEach(merged::remove);
      Map<String, String> declared = new TreeMap<>(namespaces);
      declared.putAll(xml.namespaces());
      return new Outer(merged, declared);
    }
  }

  /** Where an element began. */
  private record Start(long number, long sizeBefore, int depth) {
    Start(XmlReader xml) {
      this(xml.elements(), xml.contentSize(), xml.depth());
    }
  }

  /** The block that is being read. */
  private final class Block {
    final BlockBuilder builder = translator.newBlock();

    /** The attributes that its {@code <Items>} has if it is parked. */
    final Map<String, String> root = new LinkedHashMap<>();

    final Header header;
    final ItemsReader reader;

    /** The attributes of its root that mean nothing in a load. */
    final List<String> unread;

    int items;
    long size = XmlReader.sizeOf("Items", "");

    /** The number of its first element in the file, and how many siblings from there on it has. */
    long first;

    int children;

    Block(Outer outer) {
      root.putAll(translator.nextIdentity());
      root.putAll(outer.attributes());
      Attributes given = new Attributes(builder.problems());
      root.forEach(given::add);
      given.ignore(Header.GROUP_ID, Header.SEQUENCE);
      builder.use(RootAttributes.readNotation(given));
      header = Header.read(given, true);
      reader = new ItemsReader(xml, given, builder);
      unread = given.unread();
      root.putAll(outer.namespaces());
      size += sizeOf(root);
    }

    /** Takes the element that has just been read to its end. */
    void add(Start element) throws BadXml {
      first = children++ == 0 ? element.number() : first;
      size += xml.contentSize() - element.sizeBefore();
      XmlCopier.requireSize(xml, size);
    }
  }

  private final XmlReader xml;
  private final XmlCopier copier;
  private final Translator translator;
  private @Nullable Block open;

  /** By how much the roots of the parked messages have been larger than usual, together. */
  private long excessOfRoots;

  /** Takes a parser that stands on the file's root. */
  XmlFileReader(XmlReader xml, XmlCopier copier, Translator translator) {
    this.xml = xml;
    this.copier = copier;
    this.translator = translator;
  }

  /** The current element's attributes that are not blank. */
  static Map<String, String> attributesOf(XmlReader xml) throws BadXml {
    Map<String, String> own = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < xml.attributeCount(); i++) {
      String name = xml.attributeName(i);
      String value = Text.trim(xml.attributeValue(i));
      String before =
          xml.isSchemaHint(i) || value.isEmpty() ? null : own.put(name, xml.attributeValue(i));
      if (before != null && !Text.trim(before).equals(value)) {
        throw xml.bad(Problem.of(null, name, value, Attributes.givenTwice(before), null).cause());
      }
    }
    return own;
  }

  void read(FileOptions options) throws BadXml, BadFile, IOException {
    Outer inventory = Outer.NONE.with(xml, options.over(attributesOf(xml)));
    while (xml.nextChildWithoutText()) {
      if (xml.is("Item")) {
        readChild(inventory);
        continue;
      }
      send();
      if (xml.is("Items")) {
        readItems(inventory.with(xml, attributesOf(xml)));
      } else {
        readUnknown(inventory);
      }
    }
    send();
    xml.finish();
  }

  private void readItems(Outer outer) throws BadXml, BadFile, IOException {
    open = new Block(outer);
    while (xml.nextChildWithoutText()) {
      readChild(outer);
    }
    send();
  }

  /** Reads the current element into the open block, or into a new one if that is full. */
  private void readChild(Outer outer) throws BadXml, BadFile, IOException {
    boolean isItem = xml.is("Item");
    if (isItem && open != null && (open.items == Translator.MAX_ITEMS || open.size > SPLIT_SIZE)) {
      send();
    }
    if (open == null) {
      open = new Block(outer);
    }
    Block block = open;
    Start start = new Start(xml);
    try {
      // One problem is enough to park the block. All of them are found when its copy is read.
      if (block.builder.problems().isEmpty()) {
        block.reader.readChild();
      }
    } catch (BadXml e) {
      // Stray text only parks the block. If the XML itself is broken, skipToEnd throws that again,
      // and the file fails.
      block.builder.problems().add(e.problem());
    }
    xml.skipToEnd(start.depth());
    block.items += isItem ? 1 : 0;
    block.add(start);
  }

  /** Passes over an element beside {@code <Items>}. If stock is hidden in it, it is parked. */
  private void readUnknown(Outer inventory) throws BadXml, BadFile, IOException {
    translator.noteUnknown("<" + xml.name() + ">");
    Start start = new Start(xml);
    if (holdsStock()) {
      Block block = new Block(inventory);
      block.add(start);
      sendAsWritten(block);
    }
  }

  /** Reads the current element to its end. */
  private boolean holdsStock() throws BadXml {
    boolean found = xml.is("Item") || xml.is("Supply");
    while (xml.nextChild()) {
      found |= holdsStock();
    }
    return found;
  }

  private void send() throws BadXml, BadFile, IOException {
    Block block = open;
    open = null;
    if (block == null) {
      return;
    }
    if (block.builder.problems().isEmpty()) {
      translator.send(block.header, block.builder);
    } else {
      sendAsWritten(block);
    }
  }

  private void sendAsWritten(Block block) throws BadXml, BadFile, IOException {
    translator.expectCopy(block.size);
    translator.sendAsWritten(copier.copy(rootOfCopy(block), block.first, block.children));
  }

  /**
   * The root is repeated in every parked message, so a large one would make a small file fill the
   * database. It then loses its padding and the attributes that mean nothing, whose names the load
   * still shows. If it is large even so, the file fails before the copies add up to much.
   */
  private Map<String, String> rootOfCopy(Block block) throws BadXml {
    if (sizeOf(block.root) <= USUAL_ROOT_SIZE) {
      return block.root;
    }
    Map<String, String> root = new LinkedHashMap<>(block.root);
    block.unread.forEach(root::remove);
    block.unread.forEach(translator::noteUnknown);
    root.replaceAll((_, value) -> Text.trim(value));
    excessOfRoots += Math.max(0, sizeOf(root) - USUAL_ROOT_SIZE);
    if (excessOfRoots > XmlBody.MAX_BYTES) {
      throw xml.bad(
          "The bad items up to line %d cannot all be parked, because each would repeat the long attributes or namespaces of <Inventory> and <Items>. Shorten those, or mend the items."
              .formatted(xml.line()));
    }
    return root;
  }

  private static long sizeOf(Map<String, String> attributes) {
    return attributes.entrySet().stream()
        .mapToLong(one -> XmlReader.sizeOf(one.getKey(), one.getValue()))
        .sum();
  }
}
