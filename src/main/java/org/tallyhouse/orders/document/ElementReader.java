package org.tallyhouse.orders.document;

import static java.util.Objects.requireNonNullElse;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.Names;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlReader;

/** Reads XML into {@link Element}s. */
@Exported
public final class ElementReader {
  /** Limits the heap, which a document of many tiny elements would fill despite its small size. */
  public static final int MAX_NODES = 1_500_000;

  private static final XMLInputFactory STORED = storedFactory();

  private final Element top = new Element("top");
  private final Deque<Element> open = new ArrayDeque<>(List.of(top));
  private int nodes;

  private ElementReader() {}

  /** Reads what a user sent, without its comments, processing instructions and indentation. */
  public static Element sent(XmlBody body) {
    ElementReader tree = new ElementReader();
    try {
      XmlReader reader = body.reader();
      for (int event = reader.next(); event != END_DOCUMENT; event = reader.next()) {
        if (event == START_ELEMENT) {
          tree.start(reader.stream());
        } else if (event == END_ELEMENT) {
          dropIndentation(tree.open.pop());
        } else if (isText(event)) {
          tree.text(reader.text());
        }
        if (tree.nodes > MAX_NODES) {
          throw new Refusal(
              Refusal.Kind.TOO_LARGE,
              "The XML has over " + MAX_NODES + " elements and attributes.");
        }
      }
    } catch (BadXml e) {
      throw Refusal.invalid(List.of(e.problem()));
    }
    return tree.root();
  }

  /** Reads what {@link Element#xml} wrote. */
  public static Element stored(String xml) {
    ElementReader tree = new ElementReader();
    try {
      XMLStreamReader stream = STORED.createXMLStreamReader(new StringReader(xml));
      for (int event = stream.next(); event != END_DOCUMENT; event = stream.next()) {
        if (event == START_ELEMENT) {
          tree.start(stream);
        } else if (event == END_ELEMENT) {
          tree.open.pop();
        } else if (isText(event)) {
          tree.text(stream.getText());
        } else {
          tree.open.element().add(new Node.Gap(Integer.parseInt(stream.getPIData())));
        }
      }
      stream.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException("A stored order is not XML.", e);
    }
    return tree.root();
  }

  private static XMLInputFactory storedFactory() {
    WstxInputFactory factory = new WstxInputFactory();
    // A record is read without its order's root, which may be where its prefixes are declared.
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, Integer.MAX_VALUE);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Integer.MAX_VALUE);
    return factory;
  }

  private static boolean isText(int event) {
    return event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA;
  }

  private void start(XMLStreamReader stream) {
    Element element = new Element(Names.qualified(stream.getPrefix(), stream.getLocalName()));
    for (int i = 0; i < stream.getNamespaceCount(); i++) {

      element.addAttribute(
          Names.declaring(stream.getNamespacePrefix(i)),
          requireNonNullElse(stream.getNamespaceURI(i), ""));
    }
    for (int i = 0; i < stream.getAttributeCount(); i++) {
      element.addAttribute(
          Names.qualified(stream.getAttributePrefix(i), stream.getAttributeLocalName(i)),
          stream.getAttributeValue(i));
    }
    nodes += 1 + stream.getNamespaceCount() + stream.getAttributeCount();
    open.element().add(element);
    open.push(element);
  }

  private void text(String text) {
    StringBuilder xml = new StringBuilder();
    Element.escape(text, xml);
    nodes += text.isBlank() ? 0 : 1;
    open.element().add(new Node.Written(xml.toString()));
  }

  /** Drops the white space in an element, unless the element also has other text. */
  private static void dropIndentation(Element element) {
    for (Node node : element.nodes()) {
      if (node instanceof Node.Written text && !isWhiteSpace(text.xml())) {
        return;
      }
    }
    element.nodes().removeIf(Node.Written.class::isInstance);
  }

  private static boolean isWhiteSpace(String xml) {
    String rest = xml.replace("&#10;", "").replace("&#13;", "").replace("&#9;", "");
    return rest.chars().allMatch(c -> c == ' ');
  }

  private Element root() {
    return (Element) top.nodes().getFirst();
  }
}
