package org.tallyhouse.console.pages.orders;

import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlBody;
import org.tallyhouse.platform.xml.XmlReader;

/** One element of a record, for people to read. The path of the record's root is its name. */
public record ElementLine(String path, List<Value> values) {
  private static final int MAX_LINES = 200;

  /** An attribute, or with no name the element's text. */
  public record Value(String name, String text) {}

  /** The first elements of a well-formed record that have anything to show. */
  static List<ElementLine> of(String record) {
    List<ElementLine> lines = new ArrayList<>();
    try {
      XmlReader xml = XmlBody.of(record).reader();
      xml.nextChild();
      read(xml, xml.name(), "", lines);
    } catch (BadXml _) {
      // A record may use a prefix that only its order declares.
      return List.of(new ElementLine("XML", List.of(new Value("", record))));
    }
    lines.removeIf(line -> line.values.isEmpty());
    if (lines.size() > MAX_LINES) {
      lines.subList(MAX_LINES, lines.size()).clear();
      lines.add(new ElementLine("…", List.of(new Value("", "The download has the rest."))));
    }
    return List.copyOf(lines);
  }

  private static void read(XmlReader xml, String path, String childPrefix, List<ElementLine> lines)
      throws BadXml {
    List<Value> values = new ArrayList<>();
    lines.add(new ElementLine(path, values));

    for (int i = 0; i < xml.attributeCount(); i++) {
      values.add(new Value(xml.attributeName(i), xml.attributeValue(i)));
    }
    for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
      if (event == XMLStreamConstants.START_ELEMENT) {
        read(xml, childPrefix + xml.name(), childPrefix + xml.name() + " / ", lines);
      } else if (xml.isText()) {
        values.add(new Value("", xml.text()));
      }
    }
  }
}
