package org.tallyhouse.platform.xml;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;

/**
 * A whole XML document, small enough to hold.
 *
 * @param charset the encoding if the transport knew it, in which case the XML declaration is void
 */
@SuppressWarnings("ArrayRecordComponent") // Copying megabytes on each access would buy nothing.
public record XmlBody(byte[] bytes, @Nullable Charset charset) {
  public static final int MAX_BYTES = 16 << 20;

  /** A document that came as text. Half of a surrogate pair in it stays an error. */
  public static XmlBody of(String text) {
    if (!hasSurrogate(text) || UTF_8.newEncoder().canEncode(text)) {
      return new XmlBody(text.getBytes(UTF_8), UTF_8);
    }
    // Any encoder would put a question mark in its place, so the chars are copied as they are.
    ByteBuffer bytes = ByteBuffer.allocate(Character.BYTES * text.length());
    bytes.asCharBuffer().put(text);
    return new XmlBody(bytes.array(), UTF_16BE);
  }

  private static boolean hasSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** Reads a request's body, and refuses one that is over the limit. */
  public static XmlBody read(InputStream in, @Nullable Charset charset) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new Refusal(Refusal.Kind.TOO_LARGE, "The XML is larger than 16 MB.");
    }
    return new XmlBody(bytes, charset);
  }

  public XmlReader reader() throws BadXml {
    return new XmlReader(new ByteArrayInputStream(bytes), charset, "message");
  }

  /**
   * The document as text, for people to read and edit; it need not be well-formed. Bytes that its
   * encoding does not have are shown as in {@code &bytes-FBFC;}. No parser accepts that entity, so
   * an edited copy stays an error until each one has been replaced by the character that was meant.
   */
  public String text() {
    CharsetDecoder decoder = encoding().newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer chunk = CharBuffer.allocate(4096);
    StringBuilder text = new StringBuilder(bytes.length);
    CoderResult result;
    do {
      result = decoder.decode(in, chunk.clear(), true);
      text.append(chunk.array(), 0, chunk.position());
      if (result.isError()) {
        byte[] bad = new byte[result.length()];
        in.get(bad);
        text.append("&bytes-").append(HexFormat.of().withUpperCase().formatHex(bad)).append(';');
      }
    } while (!result.isUnderflow());
    return text.toString();
  }

  private Charset encoding() {
    try {
      return XmlReader.encodingOf(bytes, charset);
    } catch (XMLStreamException _) {
      // The declaration is broken or names no known encoding, and the text is needed to mend it.
      return UTF_8;
    }
  }
}
