package org.tallyhouse.platform.encoding;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Refusal;

/** Reads the two ways in which any kind of document can name its encoding. */
public final class Encodings {
  /** The mark of UTF-32LE begins with that of UTF-16LE, so it must be tried first. */
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  private Encodings() {}

  /** The encoding of the byte order mark that a document begins with, if it has one. */
  public static Optional<Charset> ofByteOrderMark(byte[] start) {
    return MARKS.stream()
        .filter(mark ->
            Arrays.equals(
                mark.getBytes(), 0, mark.length(), start, 0, Math.min(start.length, mark.length())))
        .findFirst()
        .map(mark -> Charset.forName(mark.getCharsetName()));
  }

  /** The encoding that the charset parameter of a Content-Type names, or null if there is none. */
  public static @Nullable Charset ofContentType(@Nullable String charset) {
    try {
      return charset == null ? null : Charset.forName(charset);
    } catch (IllegalArgumentException _) {
      throw Refusal.invalid("The charset of the Content-Type is not known.");
    }
  }
}
