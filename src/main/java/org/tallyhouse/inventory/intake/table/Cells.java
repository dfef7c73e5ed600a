package org.tallyhouse.inventory.intake.table;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.FormulaEscape;

/** Undoes what exports do to a cell's text, and finds what a spreadsheet has ruined. */
public final class Cells {
  /** What stands for a workbook's cell that was an identifier and has become a date. */
  public static final String BECAME_DATE = "#DATE ";

  /** What stands for a workbook's formula whose result was not saved. */
  public static final String NOT_CALCULATED = "#NOT CALCULATED!";

  private static final Pattern SCIENTIFIC =
      Pattern.compile("\\d(?:[.,]\\d+)?E\\+\\d\\d+", Pattern.CASE_INSENSITIVE);
  private static final Pattern ERROR =
      Pattern.compile("#(?:N/A|NV|[A-Z /]{3,15}0?[!?]|#{2,})|Err:5\\d\\d");
  private static final Pattern FORCED_TEXT = Pattern.compile("=\"([^\"]*)\"|'(\\d+)");
  private static final Pattern POINT_IN_DOUBT = Pattern.compile("\\D?[1-9]\\d{0,2}\\.\\d{3}\\D?");
  private static final Pattern DECIMAL_POINT = Pattern.compile("[^.]*\\d\\.\\d+\\D?");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[^,]*\\d,(?:\\d{1,2}|\\d{4,})\\D?");

  private static final Pattern PRICE_WITH_COMMA = Pattern.compile("[\\d.]+,\\d\\d");

  private Cells() {}

  /**
   * A cell without the marks that keep a spreadsheet from taking it for a number or a formula.
   *
   * @param ofOwnExport whether the product has written it, which marks only formulas
   */
  static String text(String cell, boolean ofOwnExport) {
    if (cell.indexOf('\'') < 0 && !cell.startsWith("=")) {
      return cell;
    }
    Matcher forced = FORCED_TEXT.matcher(cell);
    return !ofOwnExport && forced.matches()
        ? requireNonNullElse(forced.group(1), forced.group(2))
        : FormulaEscape.remove(cell);
  }

  /** Refuses an identifier or a code whose real text is lost. */
  static void requireIntact(String text) {
    if (text.indexOf('+') > 0 && SCIENTIFIC.matcher(text).matches()) {
      throw new BadValue(
          "is an identifier that a spreadsheet has turned into a number, and has lost digits; format the column as text and export it again");
    }
    if (text.startsWith(BECAME_DATE)) {
      throw new BadValue(
          "is an identifier that a spreadsheet has turned into a date; format the column as text and type it again");
    }
    if ((text.startsWith("#") || text.startsWith("Err:"))
        && !text.equals(NOT_CALCULATED)
        && ERROR.matcher(text).matches()) {
      throw new BadValue("is a spreadsheet's error, not a value");
    }
  }

  /** Whether any cell, such as a price, is a number with a decimal comma. */
  static boolean hasDecimalComma(TableRow row) {
    return row.cells().stream()
        .anyMatch(cell -> cell.indexOf(',') > 0 && PRICE_WITH_COMMA.matcher(cell).matches());
  }

  /** Whether a quantity's point could as well stand between thousands. */
  public static boolean hasPointInDoubt(String quantity) {
    return quantity.indexOf('.') > 0 && POINT_IN_DOUBT.matcher(quantity).matches();
  }

  /**
   * Whether a table's points are in doubt. They are wherever a quantity has a decimal comma.
   * Otherwise commas as separators, or a quantity such as 12.5, show that they are decimal points.
   */
  public static boolean arePointsInDoubt(List<String> quantities, boolean separatedByCommas) {
    return quantities.stream().anyMatch(text -> DECIMAL_COMMA.matcher(text).matches())
        || (!separatedByCommas
            && quantities.stream()
                .noneMatch(
                    text -> DECIMAL_POINT.matcher(text).matches() && !hasPointInDoubt(text)));
  }
}
