package org.tallyhouse.inventory.intake.message;

import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.ByteArrayOutputStream;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;
import org.codehaus.stax2.XMLStreamProperties;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * Writes a message as XML, so that it can be parked and an operator can mend it. Each child of the
 * root gets a line of its own, by which a problem can point to it.
 */
public final class MessageWriter {
  private static final WstxOutputFactory FACTORY = factory();

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final XMLStreamWriter out;

  private static WstxOutputFactory factory() {
    WstxOutputFactory factory = new WstxOutputFactory();
    // Prefixes and their declarations are copied as plain names and attributes.
    factory.setProperty(XMLStreamProperties.XSP_NAMESPACE_AWARE, false);
    return factory;
  }

  /** Begins a message with its root. An attribute whose value is null is left out. */
  public MessageWriter(StockMessage.Type type, Map<String, ? extends @Nullable Object> attributes)
      throws XMLStreamException {
    out = FACTORY.createXMLStreamWriter(bytes, "UTF-8");
    out.writeStartElement(type.label());
    writeAttributes(attributes);
  }

  /** The XML of a typed message, which reads back as the same message. */
  static XmlBody write(StockMessage message) {
    Map<String, @Nullable Object> root = new LinkedHashMap<>();
    root.put(Header.GROUP_ID, message.groupId());
    root.put(Header.SEQUENCE, message.sequence());
    root.put(Header.COUNT, message.count());
    root.putAll(message.header().attributes());
    try {
      MessageWriter writer = new MessageWriter(message.type(), root);
      for (ItemBlock.Item item : ItemBlock.read(message.items().bytes())) {
        writer.writeItem(
            SupplyValues.of(item.key()), item.supplies().stream().map(SupplyValues::of).toList());
      }
      return writer.finish();
    } catch (XMLStreamException e) {
      throw new IllegalStateException("Checked values hold what XML cannot", e);
    }
  }

  /**
   * Writes an item with its supplies. A value of the item stands on it, once, if all supplies have
   * that same value; every other value stands on its supply.
   */
  public void writeItem(SupplyValues item, List<SupplyValues> supplies) throws XMLStreamException {
    IntPredicate isShared =
        position ->
            position != SupplyValues.QUANTITY
                && supplies.stream()
                    .allMatch(one -> Objects.equals(one.get(position), item.get(position)));
    BitSet shared = new BitSet();
    IntStream.range(0, SupplyValues.NAMES.size()).filter(isShared).forEach(shared::set);
    out.writeCharacters("\n");
    out.writeStartElement("Item");
    writeValues(item, shared::get);
    for (SupplyValues supply : supplies) {
      out.writeEmptyElement("Supply");
      writeValues(supply, position -> !shared.get(position));
    }
    out.writeEndElement();
  }

  private void writeValues(SupplyValues values, IntPredicate wanted) throws XMLStreamException {
    for (int position = 0; position < SupplyValues.NAMES.size(); position++) {
      String value = values.get(position);
      if (value != null && wanted.test(position)) {
        out.writeAttribute(SupplyValues.NAMES.get(position), value);
      }
    }
  }

  /** Copies the element that a parser stands on, as it was written but for layout and comments. */
  public void copyElement(XmlReader from) throws XMLStreamException, BadXml {
    out.writeCharacters("\n");
    int depth = from.depth();
    for (XMLStreamReader event = from.stream(); ; from.next()) {
      if (event.isStartElement()) {
        copyStart(from);
      } else if (from.isText()) {
        out.writeCharacters(from.text());
      } else if (event.isEndElement()) {
        out.writeEndElement();
        if (from.depth() == depth) {
          return;
        }
      }
    }
  }

  private void copyStart(XmlReader from) throws XMLStreamException {
    out.writeStartElement(from.stream().getPrefixedName());
    writeAttributes(from.namespaces());
    for (int i = 0; i < from.attributeCount(); i++) {
      out.writeAttribute(from.qualifiedAttributeName(i), from.attributeValue(i));
    }
  }

  private void writeAttributes(Map<String, ? extends @Nullable Object> attributes)
      throws XMLStreamException {
    for (var attribute : attributes.entrySet()) {
      if (attribute.getValue() != null) {
        out.writeAttribute(attribute.getKey(), attribute.getValue().toString());
      }
    }
  }

  public XmlBody finish() throws XMLStreamException {
    out.writeEndElement();
    out.close();
    return new XmlBody(bytes.toByteArray(), null);
  }
}
