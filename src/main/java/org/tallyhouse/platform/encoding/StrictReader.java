package org.tallyhouse.platform.encoding;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/**
 * Reads text with a strict decoder, and throws {@link UndecodableBytes} where other readers put
 * U+FFFD. An InputStreamReader with the same decoder would drop the good text before the bad bytes,
 * so that neither their line nor the root element of a small document could be known.
 */
public final class StrictReader extends Reader {
  private static final int BUFFER_SIZE = 8192;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE).flip();
  private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE).flip();
  private int line = 1;
  private char previous;
  private @Nullable UndecodableBytes nonCharacter;

  public StrictReader(InputStream in, Charset charset) {
    this.in = in;
    // A new decoder reports both malformed and unmappable input.
    this.decoder = charset.newDecoder();
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    while (!chars.hasRemaining()) {
      if (!decodeMore()) {
        return -1;
      }
    }
    int count = Math.min(length, chars.remaining());
    chars.get(target, offset, count);
    return count;
  }

  /** Returns false at the end of the input. Bad bytes count only once all text before is read. */
  private boolean decodeMore() throws IOException {
    if (nonCharacter != null) {
      throw nonCharacter;
    }
    CoderResult result = decoder.decode(bytes, chars.clear(), false);
    if (chars.flip().hasRemaining()) {
      chars.limit(scan(chars.array(), chars.limit()));
      return true;
    }
    if (result.isError()) {
      throw undecodable(result.length(), false);
    }
    boolean more = fill();
    if (!more && bytes.hasRemaining()) {
      throw undecodable(bytes.remaining(), true);
    }
    return more;
  }

  private boolean fill() throws IOException {
    bytes.compact();
    try {
      int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
      bytes.position(bytes.position() + Math.max(0, count));
      return count >= 0;
    } finally {
      bytes.flip();
    }
  }

  /**
   * Counts lines, which end with CR, LF or the two together. Returns how much of the text is good:
   * decoders accept U+FFFE and U+FFFF, but these are no characters and no XML can hold them.
   */
  private int scan(char[] text, int length) {
    for (int i = 0; i < length; i++) {
      char c = text[i];
      if (c <= '\r') {
        char before = i == 0 ? previous : text[i - 1];
        line += c == '\r' || (c == '\n' && before != '\r') ? 1 : 0;
      } else if (c >= 0xFFFE) {
        Charset charset = decoder.charset();
        nonCharacter =
            new UndecodableBytes(charset, String.valueOf(c).getBytes(charset), line, false);
        return i;
      }
    }
    previous = text[length - 1];
    return length;
  }

  private UndecodableBytes undecodable(int length, boolean cutShort) {
    byte[] bad = new byte[length];
    bytes.get(bytes.position(), bad);
    return new UndecodableBytes(decoder.charset(), bad, line, cutShort);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
