package org.tallyhouse.inventory.intake.workbook;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.table.Cells;
import org.tallyhouse.inventory.intake.table.Headings;
import org.tallyhouse.platform.values.Numbers;

/**
 * Turns a workbook's cells into text: as they are shown for identifiers, and by value for
 * quantities and dates.
 */
final class CellTexts {
  /** How a workbook writes a character that XML cannot hold, or a text that looks like one. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private static final int SECONDS_PER_DAY = 86_400;
  private static final int LAST_DAY = 2_958_465;

  /** A spreadsheet counts a 29 February 1900, which is this day. */
  private static final int FALSE_LEAP_DAY = 60;

  /** The ids of a workbook's own formats begin here. */
  private static final int FIRST_CUSTOM_FORMAT = 164;

  private final boolean countsFrom1904;
  private final boolean isUncalculated;
  private final String decimalMark;
  private final Map<Integer, CellFormat> formats = new HashMap<>();

  /** Takes the decimal mark with which the quantities will be read. */
  CellTexts(boolean countsFrom1904, boolean isUncalculated, @Nullable String decimalMark) {
    this.isUncalculated = isUncalculated;
    this.countsFrom1904 = countsFrom1904;
    this.decimalMark = requireNonNullElse(decimalMark, ".");
  }

  /** The text of a cell in a column of an attribute, which is null if the column is not read. */
  String of(@Nullable Cell cell, @Nullable String attribute) {
    if (cell != null && cell.getFormula() != null && lacksResult(cell)) {
      return Cells.NOT_CALCULATED;
    }
    Object value = cell == null ? null : cell.getValue();
    if (cell == null || value == null) {
      return "";
    }
    if (!(value instanceof BigDecimal number)) {
      return unescaped(value.toString());
    }
    if (Math.abs((long) number.scale()) > 400) {
      return number.toString();
    }
    int formatId = requireNonNullElse(cell.getDataFormatId(), 0);
    CellFormat format =
        formats.computeIfAbsent(formatId, _ -> new CellFormat(cell.getDataFormatString()));
    boolean isDay = number.signum() >= 0 && number.doubleValue() <= LAST_DAY;
    boolean showsDate = isDay && (format.isDate() || isLocalDateFormat(formatId));
    if (attribute != null && Headings.DATES.contains(attribute)) {
      // A number such as 20270213 is a date as it stands.
      return isDay && (showsDate || number.doubleValue() < 100_000)
          ? iso(timeOf(number), attribute.endsWith("Time"))
          : number.toPlainString();
    }
    if (showsDate) {
      LocalDate date = timeOf(number).toLocalDate();
      boolean mayBeDate =
          formatId >= FIRST_CUSTOM_FORMAT
              && !Headings.ITEM.equals(attribute)
              && !isQuantity(attribute);
      String shown = mayBeDate ? format.show(date) : null;
      return shown != null ? shown : (attribute == null ? "" : Cells.BECAME_DATE) + date;
    }
    return isQuantity(attribute) ? quantity(number) : format.show(number);
  }

  /** Programs that cannot calculate save nothing as a formula's result, or else 0. */
  private boolean lacksResult(Cell formula) {
    String saved = formula.getRawValue();
    return saved == null || (isUncalculated && (saved.isEmpty() || saved.equals("0")));
  }

  private static boolean isQuantity(@Nullable String attribute) {
    return attribute != null && attribute.startsWith(Headings.QUANTITY);
  }

  /** The built-in date formats of East Asian languages, which the library has no codes for. */
  private static boolean isLocalDateFormat(int id) {
    return (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  }

  /** A number is never in doubt, so one that would look it gets a further zero. */
  private String quantity(BigDecimal number) {
    String text = Numbers.tidy(number).toPlainString();
    return (Cells.hasPointInDoubt(text) ? text + "0" : text).replace(".", decimalMark);
  }

  private LocalDateTime timeOf(BigDecimal days) {
    LocalDate start =
        countsFrom1904
            ? LocalDate.of(1904, 1, 1)
            : LocalDate.of(1899, 12, days.doubleValue() < FALSE_LEAP_DAY ? 31 : 30);
    return start.atStartOfDay().plusSeconds(Math.round(days.doubleValue() * SECONDS_PER_DAY));
  }

  /** Midnight is how a spreadsheet holds a date that has no time. */
  private static String iso(LocalDateTime time, boolean withTime) {
    return withTime && !time.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? time.toString()
        : time.toLocalDate().toString();
  }

  private static String unescaped(String text) {
    return !text.contains("_x")
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(escape -> {
              char written = (char) Integer.parseInt(escape.group(1), 16);
              return Matcher.quoteReplacement(
                  written < Character.MIN_SURROGATE ? String.valueOf(written) : escape.group());
            });
  }
}
