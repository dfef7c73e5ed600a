package org.tallyhouse.orders.document;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.Text;

/**
 * An XML element that keeps its names and the order of its attributes as they were written. Lookups
 * ignore letter case, and for elements also the namespace prefix.
 */
@Exported
public final class Element implements Node {
  private final String name;

  /** Alternating names and values: name, value, name, value and so on. */
  private final List<String> attributes = new ArrayList<>();

  private final List<Node> children = new ArrayList<>();

  public Element(String name) {
    this.name = name;
  }

  public boolean is(String localName) {
    int start = name.indexOf(':') + 1;
    return name.length() - start == localName.length()
        && name.regionMatches(true, start, localName, 0, localName.length());
  }

  /** An attribute's value with no padding, or "" if there is none. */
  public String get(String attribute) {
    int at = indexOf(attribute);
    return at < 0 ? "" : Text.trim(attributes.get(at + 1));
  }

  /** Sets an attribute, or removes it if the value is empty. */
  public Element set(String attribute, String value) {
    int at = indexOf(attribute);
    if (at >= 0 && value.isEmpty()) {
      attributes.subList(at, at + 2).clear();
    } else if (at >= 0) {
      attributes.set(at + 1, value);
    } else if (!value.isEmpty()) {
      addAttribute(attribute, value);
    }
    return this;
  }

  void addAttribute(String attribute, String value) {
    attributes.add(attribute);
    attributes.add(value);
  }

  private int indexOf(String attribute) {
    int inOtherCase = -1;
    for (int i = 0; i < attributes.size(); i += 2) {
      if (attributes.get(i).equals(attribute)) {
        return i;
      }
      if (attributes.get(i).equalsIgnoreCase(attribute)) {
        inOtherCase = i;
      }
    }
    return inOtherCase;
  }

  /** The modifiable list of this element's children, including text. */
  public List<Node> nodes() {
    return children;
  }

  public Element add(Node child) {
    children.add(child);
    return this;
  }

  public List<Element> children(String localName) {
    List<Element> found = new ArrayList<>();
    for (Node node : children) {
      if (node instanceof Element child && child.is(localName)) {
        found.add(child);
      }
    }
    return found;
  }

  public Optional<Element> child(String localName) {
    return children(localName).stream().findFirst();
  }

  /** Returns the first child with this name, and adds one if there is none. */
  public Element ensure(String localName) {
    if (child(localName).isEmpty()) {
      add(new Element(localName));
    }
    return child(localName).orElseThrow();
  }

  public boolean isEmpty() {
    return attributes.isEmpty() && children.isEmpty();
  }

  public String xml() {
    StringBuilder xml = new StringBuilder(256);
    writeTo(xml);
    return xml.toString();
  }

  @Override
  public void writeTo(StringBuilder xml) {
    xml.append('<').append(name);
    for (int i = 0; i < attributes.size(); i += 2) {
      xml.append(' ').append(attributes.get(i)).append("=\"");
      escape(attributes.get(i + 1), xml);
      xml.append('"');
    }
    if (children.isEmpty()) {
      xml.append("/>");
      return;
    }
    xml.append('>');
    children.forEach(child -> child.writeTo(xml));
    xml.append("</").append(name).append('>');
  }

  static void escape(String text, StringBuilder xml) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '<' -> xml.append("&lt;");
        case '>' -> xml.append("&gt;");
        case '&' -> xml.append("&amp;");
        case '"' -> xml.append("&quot;");
        case '\t', '\n', '\r' -> xml.append("&#").append((int) c).append(';');
        default -> xml.append(legal(c));
      }
    }
  }

  /** Refuses a character that XML 1.1 allows but that would make the stored XML 1.0 unreadable. */
  private static char legal(char c) {
    if (c < ' ' || c >= 0xFFFE) {
      throw Refusal.invalid("XML 1.0 cannot hold the character U+%04X.".formatted((int) c));
    }
    return c;
  }
}
