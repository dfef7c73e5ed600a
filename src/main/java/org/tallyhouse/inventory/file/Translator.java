package org.tallyhouse.inventory.file;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.output.UnsynchronizedByteArrayOutputStream;
import org.codehaus.stax2.XMLStreamWriter2;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.Attributes;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * Streams a stock file into numbered {@code <Items>} messages, each with the attributes of {@code
 * <Inventory>}. It judges nothing within them: that is done once, for messages from any source.
 */
final class Translator {
  static final int MAX_ITEMS = 1000;
  static final int MAX_MESSAGES = 5_000_000;

  /** A message is also closed past this size, so that only one huge item can break the limit. */
  private static final int SPLIT_BYTES = 2 << 20;

  private static final WstxOutputFactory XML = new WstxOutputFactory();

  /** Takes the messages. */
  @FunctionalInterface
  interface Sink {
    void send(int sequence, byte[] message);
  }

  /** What a message's root takes from the elements around its items. */
  private record Root(Map<String, String> attributes, Map<String, String> namespaces) {
    static final Root NONE = new Root(Map.of(), Map.of());

    /** This with the current element's attributes, which win unless they are blank. */
    Root with(XMLStreamReader element) {
      Map<String, String> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      merged.putAll(attributes);
      for (int i = 0; i < element.getAttributeCount(); i++) {
        if (!Attributes.isSchemaHint(element, i)
            && !Text.trim(element.getAttributeValue(i)).isEmpty()) {
          merged.put(element.getAttributeLocalName(i), element.getAttributeValue(i));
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
  private final UnsynchronizedByteArrayOutputStream bytes =
      UnsynchronizedByteArrayOutputStream.builder().setBufferSize(1 << 16).get();
  private final Set<String> unknown = new LinkedHashSet<>();
  private @Nullable XMLStreamWriter2 message;
  private int items;
  private int sent;

  /** Prepares to translate a file whose reader stands on its root. */
  Translator(XmlReader xml, String groupId, Sink sink) {
    this.xml = xml;
    this.groupId = groupId;
    this.sink = sink;
  }

  /** Opens a file and moves to its root. */
  static XmlReader atRoot(InputStream file) throws BadXml {
    XmlReader xml = new XmlReader(file, null, "file");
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
    try {
      Root inventory = Root.NONE.with(xml.stream());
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
      return end();
    } catch (XMLStreamException e) {
      throw xml.bad(
          "The file holds what XML 1.0 cannot, at line " + xml.line() + ": " + e.getMessage());
    }
  }

  /** The elements beside {@code <Items>} that held no stock. */
  Set<String> unknown() {
    return unknown;
  }

  private void translateChild(Root inventory) throws BadXml, XMLStreamException {
    if (xml.is("Items")) {
      Root root = inventory.with(xml.stream());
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
      message = null;
    }
  }

  /** Copies the current element into the open message. Returns whether it is or holds stock. */
  private boolean copyChild(Root root) throws BadXml, XMLStreamException {
    boolean isItem = xml.is("Item");
    if (isItem && (items == MAX_ITEMS || bytes.size() > SPLIT_BYTES)) {
      send();
    }
    XMLStreamWriter2 out =
        message != null ? message : start("Items", Header.SEQUENCE, sent + 1, root);
    items += isItem ? 1 : 0;
    out.writeRaw("\n");
    boolean holdsStock = false;
    int event = START_ELEMENT;
    for (int depth = 0; ; event = xml.next()) {
      if (event == START_ELEMENT) {
        depth++;
        holdsStock = holdsStock || xml.is("Item") || xml.is("Supply");
        out.copyEventFromReader(xml.stream(), false);
      } else if (event == END_ELEMENT) {
        out.writeEndElement();
        if (--depth == 0) {
          return holdsStock;
        }
      } else if (xml.isText()) {
        out.writeCharacters(xml.text());
      }
      if (bytes.size() > XmlBody.MAX_BYTES) {
        throw xml.bad("The element that reaches line " + xml.line() + " is larger than 16 MB.");
      }
    }
  }

  private XMLStreamWriter2 start(String name, String numberName, int number, Root root)
      throws XMLStreamException {
    bytes.reset();
    items = 0;
    XMLStreamWriter2 out = (XMLStreamWriter2) XML.createXMLStreamWriter(bytes, "UTF-8");
    out.writeStartElement(name);
    for (Map.Entry<String, String> namespace : root.namespaces().entrySet()) {
      out.writeNamespace(namespace.getKey(), namespace.getValue());
    }
    out.writeAttribute(Header.GROUP_ID, groupId);
    out.writeAttribute(numberName, Integer.toString(number));
    for (Map.Entry<String, String> attribute : root.attributes().entrySet()) {
      out.writeAttribute(attribute.getKey(), attribute.getValue());
    }
    message = out;
    return out;
  }

  private byte[] end() throws XMLStreamException {
    requireNonNull(message).writeEndDocument();
    message = null;
    return bytes.toByteArray();
  }

  private void send() throws BadXml, XMLStreamException {
    if (message != null) {
      if (sent == MAX_MESSAGES) {
        throw xml.bad(
            "The file has over " + MAX_MESSAGES + " <Items>. Put about 100 items in each.");
      }
      sink.send(++sent, end());
    }
  }
}
