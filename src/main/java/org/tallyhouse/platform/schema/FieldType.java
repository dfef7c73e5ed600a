package org.tallyhouse.platform.schema;

import java.util.function.UnaryOperator;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Flags;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;

/**
 * The type of a field. Values are kept as text in one normalized spelling, so two values mean the
 * same exactly if their texts are equal.
 *
 * @param limits the type and its limits in words, for the documentation
 * @param reader normalizes a trimmed text, or throws {@link BadValue}
 */
public record FieldType(Kind kind, String limits, UnaryOperator<String> reader) {
  /** The types that a database or a client tells apart. */
  public enum Kind {
    TEXT,
    DECIMAL,
    FLAG,
    DATE,
    DATE_TIME
  }

  public static final FieldType DECIMAL =
      new FieldType(
          Kind.DECIMAL,
          "Decimal, up to 14 digits and 4 places",
          text -> Numbers.tidy(Numbers.decimal(text, 14, 4)).toPlainString());

  public static final FieldType FLAG =
      new FieldType(Kind.FLAG, "True or false", text -> Boolean.toString(Flags.parse(text)));

  public static final FieldType DATE =
      new FieldType(Kind.DATE, "Date", text -> Dates.date(text).toString());

  public static final FieldType DATE_TIME =
      new FieldType(
          Kind.DATE_TIME, "Date, with or without a time", text -> Dates.written(text).iso());

  /** A single line of text, which keeps its letter case and its leading zeros. */
  public static FieldType line(int maxLength) {
    return new FieldType(
        Kind.TEXT, "Text, up to " + maxLength, text -> Text.identifier(text, maxLength));
  }

  /** Text that may have tabs and line breaks. */
  public static FieldType lines(int maxLength) {
    return new FieldType(
        Kind.TEXT,
        "Text of several lines, up to " + maxLength,
        text -> {
          Text.identifier(text.replace('\n', ' ').replace('\r', ' ').replace('\t', ' '), maxLength);
          return text;
        });
  }

  public static FieldType code(int maxLength) {
    return new FieldType(
        Kind.TEXT, "Code in upper case, up to " + maxLength, text -> Text.code(text, maxLength));
  }

  /** This type with a reader that has more rules. */
  public FieldType readBy(UnaryOperator<String> ownReader) {
    return new FieldType(kind, limits, ownReader);
  }

  public String read(String text) {
    return reader.apply(text);
  }
}
