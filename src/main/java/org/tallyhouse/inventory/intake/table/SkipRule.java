package org.tallyhouse.inventory.intake.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.load.Header;

/**
 * Finds the rows that a feed's skip values mark as no stock. Only the item, the quantity, the ship
 * node and SkipIf columns count, so that a word in a note or a dash for a lot cannot drop a row.
 */
final class SkipRule {
  private final Set<String> values = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Integer> looked = new ArrayList<>();
  private final int width;
  private final int quantity;
  private final int shipNode;
  private final boolean hasSkipIf;

  /** Takes the column of the quantities that are being read, or -1 to leave them out. */
  SkipRule(Columns columns, int quantity, FileOptions options) {
    this.width = columns.width();
    this.quantity = quantity;
    this.shipNode = columns.of(Header.SHIP_NODE);
    this.hasSkipIf = columns.of(Headings.SKIP_IF) >= 0;
    values.addAll(options.layout().skipValues());
    for (int column = 0; column < width && !values.isEmpty(); column++) {
      String attribute = columns.attribute(column);
      if (column == quantity
          || column == shipNode
          || Headings.ITEM.equals(attribute)
          || Headings.SKIP_IF.equals(attribute)) {
        looked.add(column);
      }
    }
  }

  boolean skips(TableRow row) {
    for (int column : looked) {
      if (values.contains(row.cell(column)) && counts(column, row.cell(column))) {
        // In a row with too many cells, the value may belong to another column.
        return row.cells().size() <= width;
      }
    }
    return false;
  }

  /**
   * A blank ship node may be meant as the one above it, and a 0 for a status is no sign against a
   * quantity of 0.
   */
  private boolean counts(int column, String value) {
    if (value.isEmpty()) {
      return column != shipNode;
    }
    return column != quantity || !hasSkipIf || !Character.isDigit(value.charAt(0));
  }

  boolean isSkipValue(String cell) {
    return values.contains(cell);
  }
}
