package org.tallyhouse.platform.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Records elements that a parser has read, as a document for {@link XmlTape} to play.
 *
 * <p>A tape is a text in UTF-8, of marks that are followed by a name, a value or both. A value ends
 * with the one character that no XML can hold. A name is spelled out once, and is a number after
 * that. Tapes pass between servers, and are never stored.
 */
public final class TapeRecorder {
  static final char START = '<';
  static final char END = '>';
  static final char ATTRIBUTE = '=';
  static final char TEXT = '"';

  /** An attribute that says nothing of the content: a namespace or a schema hint. */
  static final char REMARK = '#';

  static final char END_OF_TEXT = 0;
  static final char NEW_NAME = 1;
  static final int MAX_NUMBERED_NAMES = 1000;

  /** What one character can become in XML, as a quotation mark does. */
  private static final int MOST_BYTES_PER_CHARACTER = 6;

  private final XmlReader source;
  private final StringBuilder tape = new StringBuilder();
  private final Map<String, Character> numbers = new HashMap<>();
  private long size;

  public TapeRecorder(XmlReader source) {
    this.source = source;
  }

  /** Begins a new tape with the start of its root. */
  public void begin(String root, Map<String, String> namespaces) {
    tape.setLength(0);
    numbers.clear();
    size = 0;
    name(START, root);
    namespaces.forEach(this::namespace);
  }

  /** Gives the root an attribute. */
  public void attribute(String name, String value) {
    name(ATTRIBUTE, name);
    value(value);
  }

  /** Records the start or the end of an element, or the text, that the source stands on. */
  public void record() throws BadXml {
    XMLStreamReader event = source.stream();
    if (event.isStartElement()) {
      recordStart(event);
    } else if (event.isEndElement()) {
      tape.append(END);
    } else if (source.isText()) {
      tape.append(TEXT);
      value(source.text());
    }
    requireSize(size);
  }

  private void recordStart(XMLStreamReader element) {
    name(START, Names.qualified(element.getPrefix(), element.getLocalName()));
    for (int i = 0, count = element.getNamespaceCount(); i < count; i++) {
      namespace(element.getNamespacePrefix(i), element.getNamespaceURI(i));
    }
    for (int i = 0, count = element.getAttributeCount(); i < count; i++) {
      name(
          source.isSchemaHint(i) ? REMARK : ATTRIBUTE,
          Names.qualified(element.getAttributePrefix(i), element.getAttributeLocalName(i)));
      value(element.getAttributeValue(i));
    }
  }

  private void namespace(@Nullable String prefix, @Nullable String uri) {
    name(REMARK, Names.declaring(prefix));
    value(Objects.requireNonNullElse(uri, ""));
  }

  private void name(char mark, String name) {
    Character number = numbers.get(name);
    tape.append(mark).append(number == null ? NEW_NAME : number.charValue());
    if (number == null) {
      tape.append(name).append(END_OF_TEXT);
      if (numbers.size() < MAX_NUMBERED_NAMES) {
        numbers.put(name, (char) (NEW_NAME + 1 + numbers.size()));
      }
    }
    size += name.length() + 3;
  }

  private void value(String value) {
    tape.append(value).append(END_OF_TEXT);
    size += value.length();
  }

  /** About how many characters the XML has so far, and never more than it has. */
  public long size() {
    return size;
  }

  /** Ends the root, and returns a tape that is sure to make an {@link XmlBody}. */
  public byte[] end() throws BadXml {
    byte[] recording = tape.append(END).toString().getBytes(UTF_8);
    if (size * MOST_BYTES_PER_CHARACTER > XmlBody.MAX_BYTES
        || "1.1".equals(source.stream().getVersion())) {
      CountingOutputStream xml = new CountingOutputStream(OutputStream.nullOutputStream());
      try {
        new XmlTape(recording).writeTo(xml);
      } catch (XMLStreamException e) {
        throw source.bad(
            "The file holds what XML 1.0 cannot, up to line %d: %s"
                .formatted(source.line(), e.getMessage()));
      }
      requireSize(xml.getByteCount());
    }
    return recording;
  }

  private void requireSize(long bytes) throws BadXml {
    if (bytes > XmlBody.MAX_BYTES) {
      throw source.bad("The element that reaches line " + source.line() + " is larger than 16 MB.");
    }
  }
}
