package org.tallyhouse.platform.paging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The one encoding of cursors. A cursor is a list of values that says where a page ended. Clients
 * get it as an opaque text that is safe in a URL. They may keep an export's cursor for any length
 * of time, so the encoding must stay readable.
 */
public final class Cursors {
  /** A control character, which no identifier can contain. */
  private static final String SEPARATOR = "\u001e";

  private Cursors() {}

  public static String encode(List<?> parts) {
    String text = parts.stream().map(String::valueOf).collect(Collectors.joining(SEPARATOR));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
  }

  /** The parts of a cursor, or an empty list if the text is not a cursor. */
  public static List<String> decode(String cursor) {
    try {
      return List.of(new String(Base64.getUrlDecoder().decode(cursor), UTF_8).split(SEPARATOR, -1));
    } catch (IllegalArgumentException _) {
      return List.of();
    }
  }
}
