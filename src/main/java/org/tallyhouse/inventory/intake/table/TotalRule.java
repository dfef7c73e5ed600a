package org.tallyhouse.inventory.intake.table;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Notation;
import org.tallyhouse.platform.values.Text;

/**
 * Tells a table's totals from its items, by their labels and by whether they add up. It must see
 * all rows in their order.
 */
final class TotalRule {
  private static final Pattern TOTAL =
      Pattern.compile("(?i)(?:totals?|sum|summe|gesamt|totale|totaal)");

  /** Labels that no item has as its name. */
  private static final Pattern PLAIN_TOTAL =
      Pattern.compile(
          "(?i)(?:(?:grand|sub)[-\\h]?totals?|gesamtsumme|zwischensumme|gesamtergebnis)\\h*:?|(?:totals?|sum|summe|gesamt)\\h*:");

  /** A label such as "A-100 Total", which could as well be an item's name. */
  private static final Pattern NAMED_TOTAL =
      Pattern.compile("(?i)totals?\\h.*|.*\\h(?:sub)?totals?:?");

  private static final long ONE = Quantities.parse("1");

  /** The quantities of some rows, added up. */
  private static final class Sum {
    double quantity;
    double largest;
    long rows;
    boolean hasFractions;
    boolean isKnown = true;

    void add(@Nullable Long more) {
      long known = requireNonNullElse(more, 0L);
      rows++;
      isKnown &= more != null;
      quantity += (double) known;
      largest = Math.max(largest, (double) known);
      hasFractions |= known % ONE != 0;
    }

    /** A total that is shown with fewer places than its rows differs by their rounding. */
    boolean is(@Nullable Long total) {
      return total != null
          && isKnown
          && rows > 0
          && Math.abs(total - quantity) <= (hasFractions ? ONE / 2.0 : 0);
    }
  }

  private final Columns columns;
  private final int item;
  private final int quantity;
  private final Notation notation;
  private final Sum all = new Sum();
  private Sum sinceTotal = new Sum();
  private Sum ofItem = new Sum();
  private TableRow lastItem = new TableRow(0, List.of());

  /** A total that stands above its rows, and so can be checked only at the end. */
  private @Nullable TableRow onTop;

  TotalRule(Columns columns, Notation notation) {
    this.columns = columns;
    this.item = columns.of(Headings.ITEM);
    this.quantity = columns.quantityOf(null);
    this.notation = notation;
  }

  /**
   * Whether a row is a total. It fails the file for one that could as well be an item.
   *
   * @param isSkipped whether a feed skips it, so that it need not have a quantity
   */
  boolean isTotal(TableRow row, boolean isLast, boolean isSkipped) throws BadFile {
    Long counted = quantityOf(row);
    boolean isSameItem = row.cell(item).equals(lastItem.cell(item));
    if (isLabelledAsTotal(row, counted, isLast) || (isSameItem && isTotalOfItem(row, counted))) {
      sinceTotal = new Sum();
      ofItem = new Sum();
      return true;
    }
    ofItem = isSameItem ? ofItem : new Sum();
    if (counted != null || !isSkipped) {
      all.add(counted);
      sinceTotal.add(counted);
      ofItem.add(counted);
    }
    lastItem = row;
    return false;
  }

  /** Checks what can only be checked once all rows have been seen. */
  void end() throws BadFile {
    Long counted = onTop == null ? null : quantityOf(onTop);
    if (onTop != null && counted != null && all.isKnown && !all.is(counted)) {
      throw inDoubt(onTop);
    }
  }

  private @Nullable Long quantityOf(TableRow row) {
    try {
      return Quantities.parse(notation.number(row.cell(quantity)));
    } catch (BadValue _) {
      return null;
    }
  }

  /**
   * A report repeats an item on its subtotal, and has the label where its rows have a bin or a lot.
   */
  private boolean isTotalOfItem(TableRow row, @Nullable Long counted) {
    for (int column = 0; column < row.cells().size(); column++) {
      String cell = row.cell(column);
      if (mayBeLabel(cell) && isLabel(cell) && !cell.equals(lastItem.cell(column))) {
        return ofItem.is(counted) || !ofItem.isKnown || PLAIN_TOTAL.matcher(cell).matches();
      }
    }
    return false;
  }

  private boolean isLabelledAsTotal(TableRow row, @Nullable Long counted, boolean isLast)
      throws BadFile {
    String name = row.cell(item);
    if (name.isEmpty()) {
      return row.cells().stream().map(Text::trim).anyMatch(TotalRule::isLabel)
          || (isLast && all.rows > 1 && all.is(counted));
    }
    if (!mayBeLabel(name)) {
      return false;
    }
    if (PLAIN_TOTAL.matcher(name).matches()) {
      return true;
    }
    boolean addsUp = all.is(counted) || sinceTotal.is(counted);
    boolean isSumOfSeveral =
        (all.rows > 1 && all.is(counted)) || (sinceTotal.rows > 1 && sinceTotal.is(counted));
    if (TOTAL.matcher(name).matches()) {
      return describesSupply(row)
          ? isSumOfSeveral
          : addsUp || isUnprovenTotal(row, counted, isLast);
    }
    return NAMED_TOTAL.matcher(name).matches()
        && !describesSupply(row)
        && (isSumOfSeveral || (addsUp && name.equals(lastItem.cell(item) + " Total")));
  }

  /** Judges a row that is called Total, and is not the sum of the rows above it. */
  private boolean isUnprovenTotal(TableRow row, @Nullable Long counted, boolean isLast)
      throws BadFile {
    if (counted == null || (isLast && !all.isKnown)) {
      return true;
    }
    if (all.rows == 0 && onTop == null && !isLast) {
      onTop = row;
      return true;
    }
    String name = row.cell(item);
    boolean looksLikeItem =
        name.equals(name.toUpperCase(Locale.ROOT)) || counted < sinceTotal.largest;
    if (isLast || !sinceTotal.isKnown || !looksLikeItem) {
      throw inDoubt(row);
    }
    return false;
  }

  private BadFile inDoubt(TableRow row) {
    return new BadFile(
        ("Line %d is called \"%s\", but its quantity %s is not the sum of the other rows, so it could be a total or an item."
                + " Remove a total, or skip it in a feed. Give an item its UnitOfMeasure in a column.")
            .formatted(row.line(), row.cell(item), row.cell(quantity)));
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
    return TOTAL.matcher(cell).matches() || PLAIN_TOTAL.matcher(cell).matches();
  }

  /** Whether a row has a unit, a lot or the like, which a total seldom has. */
  private boolean describesSupply(TableRow row) {
    return SupplyField.ALL.stream()
        .filter(field -> !field.isRequired())
        .anyMatch(field -> !row.cell(columns.of(field.xmlName())).isEmpty());
  }
}
