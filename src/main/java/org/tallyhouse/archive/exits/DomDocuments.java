package org.tallyhouse.archive.exits;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** Turns stored XML into the DOM that users' code works with, and back. */
public final class DomDocuments {
  private DomDocuments() {}

  /** Parses XML that this product wrote, which therefore has no DOCTYPE. */
  public static Document parse(String xml) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      return factory.newDocumentBuilder().parse(new InputSource(new StringReader(xml)));
    } catch (ParserConfigurationException | SAXException | IOException e) {
      throw new IllegalStateException("A stored order is not XML.", e);
    }
  }

  static String write(Element element) throws TransformerException {
    StringWriter xml = new StringWriter();
    Transformer copy = TransformerFactory.newDefaultInstance().newTransformer();
    copy.setOutputProperty(OutputKeys.METHOD, "xml");
    copy.transform(new DOMSource(element), new StreamResult(xml));
    return xml.toString();
  }

  public static List<Element> children(Element parent, String localName) {
    List<Element> children = new ArrayList<>();
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element child && localName.equalsIgnoreCase(child.getLocalName())) {
        children.add(child);
      }
    }
    return children;
  }
}
