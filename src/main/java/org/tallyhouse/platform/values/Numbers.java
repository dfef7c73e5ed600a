package org.tallyhouse.platform.values;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as people and their systems spell them, and refuses what has two readings. */
public final class Numbers {
  private static final Pattern PLAIN =
      Pattern.compile("(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,3})?");
  private static final Pattern COMMA_IN_DOUBT = Pattern.compile("(?!0,)\\d{1,3},\\d{3}");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("\\d*,\\d+(?:[eE][-+]?\\d{1,3})?");

  /** Groups of three, or of two before the last as in India, and then perhaps a fraction. */
  private static final Pattern GROUPED =
      Pattern.compile(
          "(\\d{1,3}([,. '’\\u00A0\\u2009\\u202F])(?:(?:\\d{3}\\2)*|(?<=,)(?:\\d{2},)*)\\d{3})"
              + "(?:(?!\\2)[.,](\\d+))?");

  /** Room for a double that is written out to its last digit. */
  private static final int MAX_LENGTH = 100;

  private Numbers() {}

  /** An exact decimal. A lone dot is always the decimal point. */
  public static BigDecimal decimal(String text) {
    if (text.isEmpty() || text.length() > MAX_LENGTH) {
      throw notANumber();
    }
    String signed = text.replace('−', '-');
    int last = signed.length() - 1;
    if (signed.startsWith("(") && signed.endsWith(")")) {
      return unsigned(signed.substring(1, last)).negate();
    }
    boolean before = "+-".indexOf(signed.charAt(0)) >= 0;
    boolean behind = !before && "+-".indexOf(signed.charAt(last)) >= 0;
    BigDecimal size = unsigned(signed.substring(before ? 1 : 0, behind ? last : last + 1));
    return signed.contains("-") && signed.charAt(behind ? last : 0) == '-' ? size.negate() : size;
  }

  /**
   * A decimal with a limited number of digits before and after the point. The noise of binary
   * floats is removed, and a number that really has more places is refused.
   */
  public static BigDecimal decimal(String text, int wholeDigits, int places) {
    BigDecimal number = FloatNoise.remove(decimal(text).stripTrailingZeros(), places);
    if (number.scale() > places) {
      throw new BadValue("has more than " + places + " decimal places");
    }
    if (number.precision() - number.scale() > wholeDigits) {
      throw new BadValue("has more than " + wholeDigits + " digits before the decimal point");
    }
    return number.setScale(places);
  }

  private static BigDecimal unsigned(String padded) {
    String text = Text.trim(padded);
    if (PLAIN.matcher(text).matches()) {
      return new BigDecimal(text);
    }
    if (COMMA_IN_DOUBT.matcher(text).matches()) {
      String fraction = new BigDecimal(text.replace(',', '.')).stripTrailingZeros().toPlainString();
      throw BadValue.ambiguous(
          "could be %s or %s; write the one that is meant"
              .formatted(text.replace(",", ""), fraction));
    }
    if (DECIMAL_COMMA.matcher(text).matches()) {
      return new BigDecimal(text.replace(',', '.'));
    }
    Matcher grouped = GROUPED.matcher(text);
    if (!grouped.matches()) {
      throw notANumber();
    }
    String whole = grouped.group(1).replace(grouped.group(2), "");
    return new BigDecimal(grouped.group(3) == null ? whole : whole + "." + grouped.group(3));
  }

  /** A whole number within bounds, such as a count or a setting. */
  public static long whole(String text, long least, long most) {
    try {
      long number = Long.parseLong(text);
      if (number >= least && number <= most) {
        return number;
      }
    } catch (NumberFormatException _) {
      throw notWhole(least, most);
    }
    throw notWhole(least, most);
  }

  /** A number with no trailing zeros and no exponent. */
  public static BigDecimal tidy(BigDecimal number) {
    BigDecimal stripped = number.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }

  private static BadValue notWhole(long least, long most) {
    return new BadValue("is not a whole number from " + least + " to " + most);
  }

  private static BadValue notANumber() {
    return new BadValue("is not a number; write it as 1200 or 12.5");
  }
}
