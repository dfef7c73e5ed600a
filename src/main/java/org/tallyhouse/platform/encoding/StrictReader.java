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
  private static final int BUFFER_SIZE = 16_000;

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE).flip();
  private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE).flip();
  private int line = 1;
  private boolean endedWithReturn;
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
      chars.limit(scan(chars.toString()));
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
   * Returns how much of a text is good: decoders accept U+FFFE and U+FFFF, but these are no
   * characters and no XML can hold them. Every file passes through here, and searching a string is
   * several times as fast as a loop over its chars.
   */
  private int scan(String text) {
    String good = before(before(text, 0xFFFE), 0xFFFF);
    countLines(good);
    if (good.length() < text.length()) {
      Charset charset = decoder.charset();
      byte[] bad = String.valueOf(text.charAt(good.length())).getBytes(charset);
      nonCharacter = new UndecodableBytes(charset, bad, line, false);
    }
    return good.length();
  }

  private static String before(String text, int character) {
    int at = text.indexOf(character);
    return at < 0 ? text : text.substring(0, at);
  }

  /** A line ends with CR, LF or the two together, as it does in XML. */
  private void countLines(String text) {
    for (int at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) {
      line++;
    }
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      boolean followsReturn = at == 0 ? endedWithReturn : text.charAt(at - 1) == '\r';
      line += followsReturn ? 0 : 1;
    }
    endedWithReturn = text.endsWith("\r");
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
