package org.tallyhouse.inventory.intake.table;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.load.Header;

/**
 * Finds the rows that a feed's skip values mark as no stock. Only columns that are read count, so
 * that a word in a note cannot drop a row. A blank counts only as an item, a quantity, a ship node
 * or in a SkipIf column, since most other columns are blank in good rows.
 */
final class SkipRule {
  private final Set<String> values = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Integer> looked = new ArrayList<>();
  private final Set<Integer> needed = new HashSet<>();
  private final int width;

  /** Takes the column of the quantities that are being read, or -1 to leave them out. */
  SkipRule(Columns columns, int quantity, FileOptions options) {
    values.addAll(options.layout().skipValues());
    width = columns.width();
    for (int column = 0; column < width && !values.isEmpty(); column++) {
      String attribute = columns.attribute(column);
      if (attribute != null && (column == quantity || !attribute.startsWith(Headings.QUANTITY))) {
        looked.add(column);
        if (column == quantity
            || List.of(Headings.ITEM, Header.SHIP_NODE, Headings.SKIP_IF).contains(attribute)) {
          needed.add(column);
        }
      }
    }
  }

  boolean skips(TableRow row) {
    for (int column : looked) {
      String cell = row.cell(column);
      if (values.contains(cell) && (!cell.isEmpty() || needed.contains(column))) {
        // In a row with too many cells, the value may belong to another column.
        return row.cells().size() <= width;
      }
    }
    return false;
  }

  boolean isSkipValue(String cell) {
    return values.contains(cell);
  }
}
