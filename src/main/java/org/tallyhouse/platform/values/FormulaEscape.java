package org.tallyhouse.platform.values;

import java.util.regex.Pattern;

/**
 * Keeps a spreadsheet from running a CSV cell as a formula, by an apostrophe that can be removed
 * again.
 */
public final class FormulaEscape {
  /**
   * A spreadsheet that splits on semicolons or tabs does not see a file's quoting, so for it a cell
   * also begins after each of those and after each line break.
   */
  private static final String CELL_START = "(?<=^|[;\\t\\r\\n])";

  /**
   * It may drop quotation marks and spaces before the formula's sign. A text that looks escaped
   * already is escaped again, so that it reads back as it was.
   */
  private static final String FORMULA = "(?='*[\"\\p{Zs}]*[-=+@－＝＋＠])";

  private static final Pattern PLACE = Pattern.compile("^(?=[\\t\\r])|" + CELL_START + FORMULA);
  private static final Pattern ESCAPE = Pattern.compile(CELL_START + "'" + FORMULA);

  private FormulaEscape() {}

  public static String add(String text) {
    return PLACE.matcher(text).replaceAll("'");
  }

  public static String remove(String cell) {
    return ESCAPE.matcher(cell).replaceAll("");
  }
}
