package org.tallyhouse.platform.values;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Reads identifiers, codes and names, and makes users' text safe for a log line or a column. */
public final class Text {
  private Text() {}

  /** Removes padding, no-break and zero-width spaces included. */
  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isPadding(text.charAt(start))) {
      start++;
    }
    while (end > start && isPadding(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isPadding(char c) {
    if (c < 0x80) {
      return c == ' ' || c == '\t' || c == '\n' || c == '\r';
    }
    return Character.isSpaceChar(c) || c == 0x200B || c == 0xFEFF;
  }

  /** An identifier, which keeps its case and its leading zeros. */
  public static String identifier(String text, int maxLength) {
    if (text.length() > maxLength) {
      throw new BadValue("is longer than " + maxLength + " characters");
    }
    for (int i = 0; i < text.length(); i++) {
      if (Character.isISOControl(text.charAt(i))) {
        throw new BadValue("holds a control character");
      }
    }
    return text;
  }

  /** A code, which is stored in upper case. */
  public static String code(String text, int maxLength) {
    return identifier(text.toUpperCase(Locale.ROOT), maxLength);
  }

  /** Whether a text holds another, in any letter case. */
  public static boolean holds(String text, String part) {
    return text.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
  }

  /** The constant that a text names, in any letter case. */
  public static <E extends Enum<E>> E oneOf(Class<E> type, String text) {
    List<E> constants = List.of(type.getEnumConstants());
    for (E constant : constants) {
      if (constant.name().equalsIgnoreCase(text)) {
        return constant;
      }
    }
    throw new BadValue(
        "is not one of " + constants.stream().map(Enum::name).collect(Collectors.joining(", ")));
  }

  /** Cuts a text to one line of limited length. Use it for messages, and never for data. */
  public static String plain(String text, int maxLength) {
    String cut = text;
    if (text.length() > maxLength) {
      int end = maxLength - (Character.isHighSurrogate(text.charAt(maxLength - 2)) ? 2 : 1);
      cut = text.substring(0, end) + "…";
    }
    return cut.replaceAll("[\\p{Cc}\\u2028\\u2029]", " ");
  }
}
