package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNullElse;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.TapeRecorder;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * Streams a stock file into numbered {@code <Items>} messages, each with the attributes of {@code
 * <Inventory>}. They travel as tapes, so that the XML is parsed only here. It judges nothing within
 * them: that is done once, for messages from any source.
 */
final class Translator {
  static final int MAX_ITEMS = 1000;
  static final int MAX_MESSAGES = 5_000_000;

  /** A message is also closed past this size, so that only one huge item can break the limit. */
  private static final int SPLIT_SIZE = 2 << 20;

  /** Takes the messages. */
  @FunctionalInterface
  interface Sink {
    void send(int sequence, byte[] message);
  }

  /** What a message's root takes from the elements around its items. */
  private record Root(Map<String, String> attributes, Map<String, String> namespaces) {
    static final Root NONE = new Root(Map.of(), Map.of());

    /** This with the current element's attributes, which win unless they are blank. */
    Root with(XmlReader xml) {
      XMLStreamReader element = xml.stream();
      Map<String, String> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      merged.putAll(attributes);
      for (int i = 0; i < xml.attributeCount(); i++) {
        if (!xml.isSchemaHint(i) && !Text.trim(xml.attributeValue(i)).isEmpty()) {
          merged.put(xml.attributeName(i), xml.attributeValue(i));
        }
      }
      List.of(Header.GROUP_ID, Header.SEQUENCE, Header.COUNT).forEach(merged::remove);
      Map<String, String> declared = new TreeMap<>(namespaces);
      for (int i = 0; i < element.getNamespaceCount(); i++) {
        declared.put(
            requireNonNullElse(element.getNamespacePrefix(i), ""),
            requireNonNullElse(element.getNamespaceURI(i), ""));
      }
      return new Root(merged, declared);
    }
  }

  private final XmlReader xml;
  private final String groupId;
  private final Sink sink;
  private final TapeRecorder tape;
  private final Set<String> unknown = new LinkedHashSet<>();
  private boolean messageIsOpen;
  private int items;
  private int sent;

  /** Prepares to translate a file whose reader stands on its root. */
  Translator(XmlReader xml, String groupId, Sink sink) {
    this.xml = xml;
    this.tape = new TapeRecorder(xml);
    this.groupId = groupId;
    this.sink = sink;
  }

  /** Opens a file and moves to its root. With no charset, the file itself says which it has. */
  static XmlReader atRoot(InputStream file, @Nullable Charset charset) throws BadXml {
    XmlReader xml = new XmlReader(file, charset, "file");
    xml.nextChild();
    if (!xml.is("Inventory")) {
      throw xml.bad(
          "The root element at line %d is <%s>; a stock file's is <Inventory>."
              .formatted(xml.line(), xml.name()));
    }
    return xml;
  }

  /** Sends all messages, and returns the EOF once the whole file has proved well-formed. */
  byte[] translate() throws BadXml {
    Root inventory = Root.NONE.with(xml);
    while (xml.nextChildWithoutText()) {
      if (xml.is("Item")) {
        copyChild(inventory);
      } else {
        send();
        translateChild(inventory);
      }
    }
    send();
    xml.finish();
    start("EOF", Header.COUNT, sent, Root.NONE);
    // A file with no items has no other message that could name its ship node.
    String shipNode = inventory.attributes().get(Header.SHIP_NODE);
    if (sent == 0 && shipNode != null) {
      tape.attribute(Header.SHIP_NODE, shipNode);
    }
    return tape.end();
  }

  /** How many messages the file has made so far, not counting its EOF. */
  int messages() {
    return sent;
  }

  /** The elements beside {@code <Items>} that held no stock. */
  Set<String> unknown() {
    return unknown;
  }

  private void translateChild(Root inventory) throws BadXml {
    if (xml.is("Items")) {
      Root root = inventory.with(xml);
      start("Items", Header.SEQUENCE, sent + 1, root);
      while (xml.nextChildWithoutText()) {
        copyChild(root);
      }
      send();
    } else {
      // If stock is hidden in it, it goes as a message, which is then parked for an operator.
      unknown.add("<" + xml.name() + ">");
      if (copyChild(inventory)) {
        send();
      }
      messageIsOpen = false;
    }
  }

  /** Copies the current element into the open message. Returns whether it is or holds stock. */
  private boolean copyChild(Root root) throws BadXml {
    boolean isItem = xml.is("Item");
    if (isItem && (items == MAX_ITEMS || tape.size() > SPLIT_SIZE)) {
      send();
    }
    if (!messageIsOpen) {
      start("Items", Header.SEQUENCE, sent + 1, root);
    }
    items += isItem ? 1 : 0;
    boolean holdsStock = false;
    int event = START_ELEMENT;
    for (int depth = 0; ; event = xml.next()) {
      tape.record();
      if (event == START_ELEMENT) {
        depth++;
        holdsStock = holdsStock || xml.is("Item") || xml.is("Supply");
      } else if (event == END_ELEMENT && --depth == 0) {
        return holdsStock;
      }
    }
  }

  private void start(String name, String numberName, int number, Root root) {
    messageIsOpen = true;
    items = 0;
    tape.begin(name, root.namespaces());
    tape.attribute(Header.GROUP_ID, groupId);
    tape.attribute(numberName, Integer.toString(number));
    root.attributes().forEach(tape::attribute);
  }

  private void send() throws BadXml {
    if (messageIsOpen) {
      if (sent == MAX_MESSAGES) {
        throw xml.bad(
            "The file has over " + MAX_MESSAGES + " <Items>. Put about 100 items in each.");
      }
      messageIsOpen = false;
      sink.send(++sent, tape.end());
    }
  }
}
