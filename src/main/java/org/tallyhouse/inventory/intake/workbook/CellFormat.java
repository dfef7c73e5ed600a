package org.tallyhouse.inventory.intake.workbook;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.values.Text;

/** Shows a cell's number as a spreadsheet does, for the formats that identifiers are given. */
final class CellFormat {
  /** A quoted or escaped text, a colour or locale, a padding, or any one character. */
  private static final Pattern TOKEN =
      Pattern.compile("\"[^\"]*\"|\\\\.|\\[[^]]*]|[_*].|(?i:General)|y+|m+|d+|Y+|M+|D+|.");

  /** A spreadsheet keeps no more digits than this. */
  private static final int KEPT_DIGITS = 15;

  /** From this many digits on, it shows an unformatted number with only {@link #SHOWN_DIGITS}. */
  private static final int LONG_NUMBER = 12;

  private static final int SHOWN_DIGITS = 6;

  private final List<String> tokens;

  /** Takes a format code, of which the part for positive numbers counts. */
  CellFormat(@Nullable String code) {
    tokens =
        TOKEN
            .matcher(Text.plain(requireNonNullElse(code, ""), 256))
            .results()
            .map(MatchResult::group)
            .takeWhile(token -> !token.equals(";"))
            .filter(token -> "[_*".indexOf(token.charAt(0)) < 0)
            .toList();
  }

  boolean isDate() {
    return tokens.stream().anyMatch(token -> token.matches("(?i)y+|m+|d+|h|s"));
  }

  /**
   * A number as an identifier. One that has lost digits comes in scientific form, by which it is
   * refused. That includes one which was saved as 4.00638E+12 and then opened again.
   */
  String show(BigDecimal stored) {
    BigDecimal number = stored.round(new MathContext(KEPT_DIGITS)).stripTrailingZeros();
    int digits = number.precision() - number.scale();
    long places = tokens.stream().filter(CellFormat::isPlace).count();
    boolean isScientific = tokens.contains("E") || tokens.contains("e");
    if (digits > KEPT_DIGITS
        || number.scale() > 2 * KEPT_DIGITS
        || (digits >= LONG_NUMBER
            && number.precision() <= SHOWN_DIGITS
            && (places <= 1 || isScientific))
        || (isScientific && digits < LONG_NUMBER)) {
      return String.format(Locale.ROOT, "%.5E", number);
    }
    if (places == 0 || isScientific || number.signum() < 0) {
      return places == 0 && tokens.stream().anyMatch("General"::equalsIgnoreCase)
          ? filled(number.toPlainString())
          : number.toPlainString();
    }
    if (tokens.contains(".") || tokens.contains(",")) {
      return decimal(number);
    }
    return number.scale() > 0 ? number.toPlainString() : masked(number.toPlainString(), places);
  }

  private static boolean isPlace(String token) {
    return token.equals("0") || token.equals("#") || token.equals("?");
  }

  private String filled(String number) {
    return tokens.stream()
        .map(token -> token.equalsIgnoreCase("General") ? number : literal(token))
        .collect(Collectors.joining());
  }

  /** Fills a format's places from the right. The first place takes all digits that are left. */
  private String masked(String digits, long places) {
    StringBuilder shown = new StringBuilder();
    int left = digits.length();
    long placesLeft = places;
    for (int i = tokens.size() - 1; i >= 0; i--) {
      String token = tokens.get(i);
      if (!isPlace(token)) {
        shown.insert(0, literal(token));
      } else if (left == 0) {
        shown.insert(0, token.equals("0") ? "0" : "");
      } else {
        int from = --placesLeft == 0 ? 0 : left - 1;
        shown.insert(0, digits, from, left);
        left = from;
      }
    }
    return shown.toString();
  }

  /** Never rounds, since two identifiers could become one. */
  private String decimal(BigDecimal number) {
    int point = tokens.contains(".") ? tokens.indexOf(".") : tokens.size();
    DecimalFormat format =
        new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(Locale.ROOT));
    format.setGroupingUsed(tokens.contains(","));
    format.setMinimumIntegerDigits(Collections.frequency(tokens.subList(0, point), "0"));
    format.setMaximumFractionDigits(2 * KEPT_DIGITS);
    format.setMinimumFractionDigits(
        Collections.frequency(tokens.subList(point, tokens.size()), "0"));
    return format.format(number);
  }

  /** A date in this format if that is only of digits, which look the same in any language. */
  @Nullable String show(LocalDate date) {
    StringBuilder shown = new StringBuilder();
    for (String token : tokens) {
      switch (token.toLowerCase(Locale.ROOT)) {
        case "yyyy" -> shown.append(date.getYear());
        case "yy" -> shown.append(twoDigits(date.getYear() % 100));
        case "mm" -> shown.append(twoDigits(date.getMonthValue()));
        case "m" -> shown.append(date.getMonthValue());
        case "dd" -> shown.append(twoDigits(date.getDayOfMonth()));
        case "d" -> shown.append(date.getDayOfMonth());
        default -> {
          if (Character.isLetter(token.charAt(0))) {
            return null;
          }
          shown.append(literal(token));
        }
      }
    }
    return shown.toString();
  }

  private static String twoDigits(int number) {
    return (number < 10 ? "0" : "") + number;
  }

  private static String literal(String token) {
    if (token.length() > 1 && token.startsWith("\"")) {
      return token.substring(1, token.length() - 1);
    }
    return token.startsWith("\\") ? token.substring(1) : token;
  }
}
