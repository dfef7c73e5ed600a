package org.tallyhouse.platform.xml;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxLazyException;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.ProxyInputStream;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.encoding.Encodings;
import org.tallyhouse.platform.encoding.StrictReader;
import org.tallyhouse.platform.values.Text;

/**
 * Walks a document's elements. Whatever is wrong with the document is a {@link BadXml}; a failure
 * of the stream beneath is an {@link UncheckedIOException}. The caller closes that stream.
 */
public final class XmlReader {
  public static final int MAX_DEPTH = 100;
  public static final int MAX_ATTRIBUTES = 500;
  public static final int MAX_ATTRIBUTE_LENGTH = 65_536;
  public static final int MAX_DISTINCT_NAMES = 10_000;
  public static final int MAX_NAME_LENGTH = 1_000;

  private static final XMLInputFactory FACTORY = factory();

  /** How much of a document's start is searched for its XML declaration. */
  private static final int START_BYTES = 1024;

  private static final Pattern LATE_DECLARATION = Pattern.compile("\\uFEFF?\\s+<\\?xml\\s");

  private final Meter input;
  private final Charset charset;
  private final XMLStreamReader2 stream;
  private final String noun;

  /** By identity, which is quicker and enough: the parser hands out one string for each name. */
  private final Set<String> names = Collections.newSetFromMap(new IdentityHashMap<>());

  private @Nullable String root;
  private long elements;
  private long contentSize;

  /** Why the document cannot be read any further, once the parser has failed. */
  private @Nullable BadXml failure;

  /**
   * Starts to read.
   *
   * @param given the encoding if it is known from outside, in which case the declared one is void
   * @param noun what to call the document in messages, such as "file"
   */
  public XmlReader(InputStream in, @Nullable Charset given, String noun) throws BadXml {
    this.input = new Meter(in);
    this.noun = noun;
    try {
      byte[] start = input.readNBytes(START_BYTES);
      PushbackInputStream whole = new PushbackInputStream(input, START_BYTES);
      whole.unread(start);
      this.charset = encodingOf(start, given);
      if (LATE_DECLARATION.matcher(new String(start, charset)).lookingAt()) {
        throw new BadXml(
            "The %s has a blank line or a space before <?xml, which must come first. Remove it."
                .formatted(noun),
            1);
      }
      this.stream =
          (XMLStreamReader2) FACTORY.createXMLStreamReader(new StrictReader(whole, charset));
    } catch (XMLStreamException | IOException e) {
      throw new ParserFailures(noun, null).explain(e, 1, 1);
    }
  }

  /**
   * A document's encoding, in the order of RFC 7303: that of its byte order mark, the one given by
   * its transport, the one that it declares, and else UTF-8.
   */
  static Charset encodingOf(byte[] start, @Nullable Charset given) throws XMLStreamException {
    Charset known = Encodings.ofByteOrderMark(start).orElse(given);
    if (known != null) {
      return known;
    }
    XMLStreamReader declaration = FACTORY.createXMLStreamReader(new ByteArrayInputStream(start));
    String name = declaration.getEncoding();
    declaration.close();
    return Charset.forName(name);
  }

  private static XMLInputFactory factory() {
    WstxInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, MAX_ATTRIBUTES);
    factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, MAX_ATTRIBUTE_LENGTH);
    factory.setProperty(WstxInputProperties.P_INPUT_BUFFER_LENGTH, 16_000);
    return factory;
  }

  /** The parser, for looking at the current event. Move it only through this class. */
  public XMLStreamReader2 stream() {
    return stream;
  }

  /**
   * Moves to the next event, and returns its type. After a failure, it fails the same way again.
   */
  public int next() throws BadXml {
    if (failure != null) {
      throw failure;
    }
    contentSize += sizeOfEvent();
    try {
      input.sinceEvent = 0;
      int event = stream.next();
      switch (event) {
        case START_ELEMENT -> {
          elements++;
          noteNames();
        }
        case XMLStreamConstants.PROCESSING_INSTRUCTION -> note(stream.getPITarget());
        case XMLStreamConstants.DTD ->
            throw fail(bad("A DOCTYPE is not allowed (line " + line() + "); remove it."));
        default -> {}
      }
      return event;
    } catch (XMLStreamException e) {
      throw explain(e);
    }
  }

  /** The parser keeps every name that it has met, so their number needs a limit too. */
  private void noteNames() throws BadXml {
    if (root == null) {
      root = name();
    }
    note(name());
    for (int i = stream.getAttributeCount() - 1; i >= 0; i--) {
      note(stream.getAttributeLocalName(i));
    }
    for (int i = stream.getNamespaceCount() - 1; i >= 0; i--) {
      note(requireNonNullElse(stream.getNamespacePrefix(i), ""));
    }
  }

  private void note(String name) throws BadXml {
    if (!names.contains(name)
        && names.add(name)
        && (names.size() > MAX_DISTINCT_NAMES || name.length() > MAX_NAME_LENGTH)) {
      throw fail(
          bad(
              "The %s has over %d different names, or one of over %d characters (line %d)."
                  .formatted(noun, MAX_DISTINCT_NAMES, MAX_NAME_LENGTH, line())));
    }
  }

  /**
   * Moves to the next child of the current element, or at first to the root. Returns false at the
   * current element's end. Each child must be read to its own end before the next is asked for.
   */
  public boolean nextChild() throws BadXml {
    int event;
    do {
      event = next();
    } while (event != START_ELEMENT && event != END_ELEMENT && event != END_DOCUMENT);
    return event == START_ELEMENT;
  }

  /**
   * As {@link #nextChild}, but refuses text on the way, since that may be a tag that lost its "<".
   */
  public boolean nextChildWithoutText() throws BadXml {
    for (int event = next(); event != END_ELEMENT; event = next()) {
      if (event == START_ELEMENT) {
        return true;
      }
      if (isText() && !Text.trim(text()).isEmpty()) {
        throw bad(
            "There is unexpected text at line %d: %s"
                .formatted(line(), Text.plain(Text.trim(text()), 80)));
      }
    }
    return false;
  }

  /** How deep the current element is, at its start and at its end. The root's depth is 1. */
  public int depth() {
    return stream.getDepth();
  }

  /** Moves to the end of the element that is open at a depth, unless it stands there already. */
  public void skipToEnd(int depth) throws BadXml {
    while (failure != null || !stream.isEndElement() || depth() > depth) {
      next();
    }
  }

  /** Reads what is left, to be sure that all of it is well-formed. */
  public void finish() throws BadXml {
    while (stream.getEventType() != END_DOCUMENT) {
      next();
    }
  }

  /** The current element's name without its prefix. */
  public String name() {
    return stream.getLocalName();
  }

  /** Whether the current element has this name, in any letter case or namespace. */
  public boolean is(String name) {
    return name.equalsIgnoreCase(name());
  }

  public int attributeCount() {
    return stream.getAttributeCount();
  }

  /** An attribute's name without its prefix. */
  public String attributeName(int index) {
    return stream.getAttributeLocalName(index);
  }

  public String attributeValue(int index) {
    return stream.getAttributeValue(index);
  }

  /** The namespaces that the current element declares, as attributes such as xmlns:a="urn:a". */
  public Map<String, String> namespaces() {
    int count = stream.getNamespaceCount();
    Map<String, String> declared = count == 0 ? Map.of() : new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      declared.put(Names.declaring(stream.getNamespacePrefix(i)), stream.getNamespaceURI(i));
    }
    return declared;
  }

  /** An attribute's name as it is written, with its prefix if it has one. */
  public String qualifiedAttributeName(int index) {
    return Names.qualified(stream.getAttributePrefix(index), attributeName(index));
  }

  /** Whether an attribute only tells a validator where the schema is. */
  public boolean isSchemaHint(int index) {
    return XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(stream.getAttributeNamespace(index));
  }

  /** Whether the current event is text that is more than layout. */
  public boolean isText() throws BadXml {
    try {
      int event = stream.getEventType();
      return (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA)
          && !stream.isWhiteSpace();
    } catch (WstxLazyException e) {
      throw explain((XMLStreamException) requireNonNull(e.getCause()));
    }
  }

  /** The text of the current character event. */
  public String text() throws BadXml {
    try {
      return stream.getText();
    } catch (WstxLazyException e) {
      throw explain((XMLStreamException) requireNonNull(e.getCause()));
    }
  }

  public int line() {
    return stream.getLocation().getLineNumber();
  }

  /** How many elements have begun so far. At the start of an element, this is its number. */
  public long elements() {
    return elements;
  }

  /**
   * How much content comes before the current event: the {@link #sizeOf sizes} of its elements and
   * attributes, and the length of its text. Layout, comments and the encoding make no difference.
   */
  public long contentSize() {
    return contentSize;
  }

  /** What an attribute adds to the {@link #contentSize}, or with an empty value an element. */
  public static int sizeOf(String name, String value) {
    return name.length() + value.length() + "=\"\"".length();
  }

  private long sizeOfEvent() throws BadXml {
    if (!stream.isStartElement()) {
      return isText() ? stream.getTextLength() : 0;
    }
    long size = sizeOf(stream.getPrefixedName(), "");
    for (int i = stream.getNamespaceCount() - 1; i >= 0; i--) {
      size += sizeOf(Names.declaring(stream.getNamespacePrefix(i)), stream.getNamespaceURI(i));
    }
    for (int i = attributeCount() - 1; i >= 0; i--) {
      size += sizeOf(qualifiedAttributeName(i), attributeValue(i));
    }
    return size;
  }

  /** A complaint about the current place in the document. */
  public BadXml bad(String message) {
    return new BadXml(message, line());
  }

  public Charset charset() {
    return charset;
  }

  private BadXml explain(XMLStreamException e) {
    var place = requireNonNullElse(e.getLocation(), stream.getLocation());
    return fail(
        new ParserFailures(noun, root).explain(e, place.getLineNumber(), place.getColumnNumber()));
  }

  private BadXml fail(BadXml cause) {
    failure = cause;
    return cause;
  }

  /** Thrown by a stream beneath a reader to refuse the document for its size. */
  public static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1;

    public TooLarge(String message) {
      super(message);
    }
  }

  /**
   * Counts the bytes read for one event, to stop an endless tag, comment or text before it fills
   * the heap.
   */
  private static final class Meter extends ProxyInputStream {
    private long sinceEvent;

    Meter(InputStream in) {
      super(in);
    }

    @Override
    protected void afterRead(int count) throws TooLarge {
      sinceEvent += count;
      if (sinceEvent > XmlBody.MAX_BYTES) {
        throw new TooLarge("one tag, comment or text is larger than 16 MB.");
      }
    }
  }
}
