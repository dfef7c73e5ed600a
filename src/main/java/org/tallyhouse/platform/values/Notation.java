package org.tallyhouse.platform.values;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How one sender writes numbers and dates. It settles what {@link Numbers} and {@link Dates} would
 * refuse as ambiguous, by rewriting such a text so that it has only one reading.
 *
 * @param decimalMark "." or ","; null if it is not known
 * @param dateOrder null if it is not known
 */
public record Notation(@Nullable String decimalMark, @Nullable DateOrder dateOrder) {
  public static final Notation UNKNOWN = new Notation(null, null);

  /** The order of day, month and year. */
  public enum DateOrder {
    DMY,
    MDY,
    YMD
  }

  private static final Pattern THOUSANDS =
      Pattern.compile("[^\\d.,]*[1-9]\\d{0,2}(?:,\\d{2,3}){0,9},\\d{3}(?:\\.\\d*)?[^\\d.,]*");
  private static final Pattern SHORT_DATE =
      Pattern.compile("(\\d{1,2})([-/.]) ?(\\d{1,2})\\2 ?(\\d{4}|\\d{1,2})((?:[T ,].*)?)");

  public static String parseDecimalMark(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case ".", "point", "dot" -> ".";
      case ",", "comma" -> ",";
      default -> throw new BadValue("must be a point or a comma");
    };
  }

  /** Reads DMY, MDY or YMD, or a pattern such as dd/mm/yyyy. */
  public static DateOrder parseDateOrder(String text) {
    return Text.oneOf(DateOrder.class, text.replaceAll("[-/. ]", "").replaceAll("(.)\\1++", "$1"));
  }

  /** A number with a point as its decimal mark, and with no points or commas between thousands. */
  public String number(String text) {
    if (decimalMark == null || (text.indexOf('.') < 0 && text.indexOf(',') < 0)) {
      return text;
    }
    String withPoint =
        decimalMark.equals(".")
            ? text
            : text.replace('.', '\0').replace(',', '.').replace('\0', ',');
    if (withPoint.indexOf('.') != withPoint.lastIndexOf('.')
        || (withPoint.contains(",") && !THOUSANDS.matcher(withPoint).matches())) {
      throw new BadValue(
          "is not a number with the decimal mark \"%s\"; write it as 1200 or 12%s5"
              .formatted(decimalMark, decimalMark));
    }
    return withPoint.replace(",", "");
  }

  /** A date with its year first. A year of two digits is one of this century. */
  public String date(String text) {
    if (dateOrder == null) {
      return text;
    }
    Matcher parts = SHORT_DATE.matcher(text);
    if (!parts.matches()) {
      return text;
    }
    List<String> written = List.of(parts.group(1), parts.group(3), parts.group(4));
    String order = dateOrder.name();
    String year = written.get(order.indexOf('Y'));
    try {
      if (year.length() == 1) {
        throw notInOrder();
      }
      return LocalDate.of(
              Integer.parseInt(year) + (year.length() == 2 ? 2000 : 0),
              Integer.parseInt(written.get(order.indexOf('M'))),
              Integer.parseInt(written.get(order.indexOf('D'))))
          + parts.group(5);
    } catch (DateTimeException _) {
      throw notInOrder();
    }
  }

  private BadValue notInOrder() {
    return new BadValue("is not a date in the order " + dateOrder + "; write it as 2027-02-01");
  }
}
