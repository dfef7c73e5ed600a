package org.tallyhouse.inventory.intake.table;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileOptions;

/**
 * The rows of a table without its totals, and without the headings that a report repeats on each
 * page.
 */
final class ItemRows {
  private final RowSource source;
  private final TableRow headings;
  private final TotalRule totalRule;
  private final SkipRule skipping;
  private final int item;
  private final int quantity;
  private final boolean mayHaveTotals;
  private @Nullable TableRow ahead;
  private long totals;

  ItemRows(RowSource source, FileOptions options) throws BadFile, IOException {
    Columns columns = source.columns();
    this.source = source;
    this.headings = columns.headings();
    this.totalRule = new TotalRule(columns, new TableAttributes(options).notation());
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
    totalRule.end();
    return null;
  }

  /** How many rows of totals it has left out. */
  long totals() {
    return totals;
  }

  private boolean isItem(TableRow row) throws BadFile {
    String name = row.cell(item);
    if (name.equals(headings.cell(item)) && row.cell(quantity).equals(headings.cell(quantity))) {
      return false;
    }
    // A row that a feed skips by its name goes on, to be counted with the other skipped ones.
    if (!name.isEmpty() && skipping.isSkipValue(name)) {
      return true;
    }
    boolean isTotal = totalRule.isTotal(row, ahead == null, skipping.skips(row));
    totals += isTotal ? 1 : 0;
    return !isTotal;
  }
}
