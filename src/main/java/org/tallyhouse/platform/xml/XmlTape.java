package org.tallyhouse.platform.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.tallyhouse.platform.xml.TapeRecorder.ATTRIBUTE;
import static org.tallyhouse.platform.xml.TapeRecorder.END;
import static org.tallyhouse.platform.xml.TapeRecorder.END_OF_TEXT;
import static org.tallyhouse.platform.xml.TapeRecorder.MAX_NUMBERED_NAMES;
import static org.tallyhouse.platform.xml.TapeRecorder.NEW_NAME;
import static org.tallyhouse.platform.xml.TapeRecorder.REMARK;
import static org.tallyhouse.platform.xml.TapeRecorder.START;
import static org.tallyhouse.platform.xml.TapeRecorder.TEXT;

import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.codehaus.stax2.XMLStreamProperties;

/**
 * Plays what a {@link TapeRecorder} has recorded, which takes a fraction of the time of parsing it
 * again. A tape has no lines, so what is wrong with one is best told of its {@link #xml}.
 */
public final class XmlTape implements XmlCursor {
  private static final WstxOutputFactory XML = factory();

  /** The local name is interned, as the parser's are. */
  private record Name(String written, String local) {}

  private final String tape;
  private final List<Name> names = new ArrayList<>();
  private final List<String> namesAndValues = new ArrayList<>();
  private String element = "";
  private int position;

  public XmlTape(byte[] recording) {
    this.tape = new String(recording, UTF_8);
  }

  private static WstxOutputFactory factory() {
    WstxOutputFactory factory = new WstxOutputFactory();
    // Prefixes and their declarations are written as they were read.
    factory.setProperty(XMLStreamProperties.XSP_NAMESPACE_AWARE, false);
    return factory;
  }

  /** A recording as XML, with each child of its root on a line of its own. */
  public static XmlBody xml(byte[] recording) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      new XmlTape(recording).writeTo(bytes);
    } catch (XMLStreamException e) {
      throw new IllegalStateException("The recorder has let through what XML cannot hold", e);
    }
    return new XmlBody(bytes.toByteArray(), null);
  }

  void writeTo(OutputStream bytes) throws XMLStreamException {
    XMLStreamWriter out = XML.createXMLStreamWriter(bytes, "UTF-8");
    int depth = 0;
    while (position < tape.length()) {
      switch (tape.charAt(position++)) {
        case START -> {
          if (depth++ == 1) {
            out.writeCharacters("\n");
          }
          out.writeStartElement(readName().written());
        }
        case ATTRIBUTE, REMARK -> out.writeAttribute(readName().written(), readText());
        case TEXT -> out.writeCharacters(readText());
        default -> {
          out.writeEndElement();
          depth--;
        }
      }
    }
    out.close();
  }

  @Override
  public boolean nextChild() {
    while (tape.charAt(position) == TEXT) {
      position = tape.indexOf(END_OF_TEXT, position) + 1;
    }
    if (tape.charAt(position++) == END) {
      return false;
    }
    element = readName().local();
    namesAndValues.clear();
    for (char mark = tape.charAt(position);
        mark == ATTRIBUTE || mark == REMARK;
        mark = tape.charAt(position)) {
      position++;
      String name = readName().local();
      String value = readText();
      if (mark == ATTRIBUTE) {
        namesAndValues.add(name);
        namesAndValues.add(value);
      }
    }
    return true;
  }

  @Override
  public boolean nextChildWithoutText() throws BadXml {
    if (tape.charAt(position) == TEXT) {
      throw bad("There is unexpected text.");
    }
    return nextChild();
  }

  private Name readName() {
    char number = tape.charAt(position++);
    if (number != NEW_NAME) {
      return names.get(number - NEW_NAME - 1);
    }
    String written = readText();
    Name name = new Name(written, written.substring(written.indexOf(':') + 1).intern());
    if (names.size() < MAX_NUMBERED_NAMES) {
      names.add(name);
    }
    return name;
  }

  private String readText() {
    int start = position;
    position = tape.indexOf(END_OF_TEXT, start) + 1;
    return tape.substring(start, position - 1);
  }

  /** Only what is well-formed gets onto a tape. */
  @Override
  public void finish() {}

  @Override
  public String name() {
    return element;
  }

  @Override
  public int attributeCount() {
    return namesAndValues.size() / 2;
  }

  @Override
  public String attributeName(int index) {
    return namesAndValues.get(2 * index);
  }

  @Override
  public String attributeValue(int index) {
    return namesAndValues.get(2 * index + 1);
  }

  /** Hints are passed over. */
  @Override
  public boolean isSchemaHint(int index) {
    return false;
  }

  @Override
  public int line() {
    return 1;
  }
}
