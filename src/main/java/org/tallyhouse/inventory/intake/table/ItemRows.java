package org.tallyhouse.inventory.intake.table;

import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Notation;
import org.tallyhouse.platform.values.Text;

/**
 * The rows of a table without its totals, and without the headings that a report repeats on each
 * page.
 */
final class ItemRows {
  private static final Pattern TOTAL =
      Pattern.compile("(?i)(?:totals?|sum|summe|gesamt|totale|totaal)\\h*:?");

  /** Labels that no item has as its name. */
  private static final Pattern PLAIN_TOTAL =
      Pattern.compile(
          "(?i)(?:(?:grand|sub)[-\\h]?totals?|gesamtsumme|zwischensumme|gesamtergebnis)\\h*:?|totals?\\h*:");

  /** A label such as "A-100 Total", which could as well be an item's name. */
  private static final Pattern NAMED_TOTAL =
      Pattern.compile("(?i)totals?\\h.*|.*\\h(?:sub)?totals?:?");

  /** The quantities of some rows, added up. */
  private static final class Sum {
    double quantity;
    long rows;
    long fractions;
    boolean isKnown = true;

    void add(@Nullable Long more) {
      rows++;
      isKnown &= more != null;
      quantity += more == null ? 0 : more;
      fractions += more != null && more % ONE != 0 ? 1 : 0;
    }

    /** A total that is shown with fewer places than its rows differs by their rounding. */
    boolean is(@Nullable Long total) {
      return total != null
          && isKnown
          && rows > 0
          && Math.abs(total - quantity) <= (fractions == 0 ? 0 : ONE / 2.0);
    }
  }

  private static final long ONE = Quantities.parse("1");

  private final RowSource source;
  private final Columns columns;
  private final Notation notation;
  private final SkipRule skipping;
  private final int item;
  private final int quantity;
  private final boolean mayHaveTotals;
  private final Sum all = new Sum();
  private Sum sinceTotal = new Sum();
  private String lastItem = "";
  private @Nullable TableRow ahead;
  private long totals;

  ItemRows(RowSource source, FileOptions options) throws BadFile, IOException {
    this.source = source;
    this.columns = source.columns();
    this.notation = new TableAttributes(options).notation();
    this.item = columns.of(Headings.ITEM);
    this.quantity = columns.quantityOf(null);
    this.skipping = new SkipRule(columns, quantity, options);
    this.mayHaveTotals = columns.isCount() && !options.part() && !columns.isOwnExport();
    this.ahead = source.next();
  }

  /** The next row of an item, or null at the end. */
  @Nullable TableRow next() throws BadFile, IOException {
    while (ahead != null) {
      TableRow row = ahead;
      ahead = source.next();
      if (!mayHaveTotals || isItem(row)) {
        return row;
      }
    }
    return null;
  }

  /** How many rows of totals it has left out. */
  long totals() {
    return totals;
  }

  private boolean isItem(TableRow row) throws BadFile {
    TableRow headings = columns.headings();
    if (row.cell(item).equals(headings.cell(item))
        && row.cell(quantity).equals(headings.cell(quantity))) {
      return false;
    }
    Long counted = quantityOf(row);
    boolean isSkipped = skipping.skips(row);
    if (!(isSkipped && skipping.isSkipValue(row.cell(item)) && !row.cell(item).isEmpty())
        && isTotal(row, counted)) {
      totals++;
      sinceTotal = new Sum();
      return false;
    }
    if (counted != null || !isSkipped) {
      all.add(counted);
      sinceTotal.add(counted);
    }
    lastItem = row.cell(item);
    return true;
  }

  private @Nullable Long quantityOf(TableRow row) {
    try {
      return Quantities.parse(notation.number(row.cell(quantity)));
    } catch (BadValue _) {
      return null;
    }
  }

  private boolean isTotal(TableRow row, @Nullable Long counted) throws BadFile {
    String name = row.cell(item);
    boolean isLast = ahead == null;
    if (name.isEmpty()) {
      return row.cells().stream().map(Text::trim).anyMatch(ItemRows::isLabel)
          || (isLast && all.rows > 1 && all.is(counted));
    }
    if (!mayBeLabel(name) || describesSupply(row)) {
      return false;
    }
    boolean addsUp = all.is(counted) || sinceTotal.is(counted);
    if (PLAIN_TOTAL.matcher(name).matches()) {
      return true;
    }
    if (!TOTAL.matcher(name).matches()) {
      return addsUp
          && NAMED_TOTAL.matcher(name).matches()
          && (sinceTotal.rows > 1
              || (!lastItem.isEmpty() && name.startsWith(lastItem + " "))
              || totals > 0);
    }
    if (addsUp || counted == null || (isLast && !all.isKnown)) {
      return true;
    }
    if (isLast || !sinceTotal.isKnown) {
      throw new BadFile(
          ("Line %d is called \"%s\", but its quantity %s is not the sum of the rows above it, so it could be a total or an item."
                  + " Remove a total, or skip it in a feed. Give an item its UnitOfMeasure in a column.")
              .formatted(row.line(), name, row.cell(quantity)));
    }
    return false;
  }

  /**
   * Every row passes through here, and hardly any has a label's letters, so this is quick to say
   * no.
   */
  private static boolean mayBeLabel(String name) {
    for (int i = 0; i + 2 < name.length(); i++) {
      int letter = name.charAt(i) | ' ';
      int next = name.charAt(i + 1) | ' ';
      if ((letter == 't' && next == 'o')
          || (letter == 's' && next == 'u')
          || (letter == 'g' && next == 'e')) {
        return true;
      }
    }
    return false;
  }

  private static boolean isLabel(String cell) {
    return Stream.of(TOTAL, PLAIN_TOTAL).anyMatch(label -> label.matcher(cell).matches());
  }

  /** Whether a row has a unit, a lot or the like, which a total has not. */
  private boolean describesSupply(TableRow row) {
    return SupplyField.ALL.stream()
        .filter(field -> !field.isRequired())
        .anyMatch(field -> !row.cell(columns.of(field.xmlName())).isEmpty());
  }
}
