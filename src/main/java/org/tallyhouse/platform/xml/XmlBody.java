package org.tallyhouse.platform.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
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

  public static XmlBody of(String text) {
    return new XmlBody(text.getBytes(UTF_8), UTF_8);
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

  /** The document as text, for people to read; it need not be well-formed. */
  public String text() {
    try {
      return new String(bytes, charset == null ? reader().charset() : charset);
    } catch (BadXml e) {
      return new String(bytes, UTF_8);
    }
  }
}
