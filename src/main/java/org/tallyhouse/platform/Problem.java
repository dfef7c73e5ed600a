package org.tallyhouse.platform;

import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;

/**
 * One thing wrong with what was sent.
 *
 * @param item the item or record that it is in, if any
 * @param attribute the attribute that it is in, if any
 * @param value that attribute's value, cut to a readable length
 * @param cause a whole sentence that says what is wrong and, where it can, how to mend it
 * @param line the line of the XML, if known
 */
public record Problem(
    @Nullable String item,
    @Nullable String attribute,
    @Nullable String value,
    String cause,
    @Nullable Integer line) {

  public Problem {
    item = item == null ? null : Text.plain(item, 120);
    value = value == null ? null : Text.plain(value, 120);
    cause = Text.plain(cause, 1000);
  }

  public static Problem of(String cause) {
    return new Problem(null, null, null, cause, null);
  }

  /** An attribute's bad value, in an item or outside any. */
  public static Problem of(
      @Nullable String item, String attribute, String value, BadValue why, @Nullable Integer line) {
    String place = item == null ? "" : "Item " + Text.plain(item, 120) + ": ";
    String cause =
        "%s%s \"%s\" %s.".formatted(place, attribute, Text.plain(value, 120), why.getMessage());
    return new Problem(item, attribute, value, cause, line);
  }

  /** The cause, with the line before it unless the cause names that itself. */
  public String causeWithLine() {
    return line == null || cause.contains("line " + line)
        ? cause
        : "At line " + line + ": " + cause;
  }
}
