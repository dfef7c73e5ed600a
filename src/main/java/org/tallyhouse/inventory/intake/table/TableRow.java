package org.tallyhouse.inventory.intake.table;

import java.util.List;
import org.tallyhouse.platform.values.Text;

/**
 * A row of a table, as it was written.
 *
 * @param line where it begins in its file, or its number in its sheet
 */
public record TableRow(int line, List<String> cells) {
  /** The most characters in a row. */
  public static final int MAX_SIZE = 256 << 10;

  /** A cell without its padding. One that the row lacks, or one of no column (-1), is empty. */
  public String cell(int column) {
    return column >= 0 && column < cells.size() ? Text.trim(cells.get(column)) : "";
  }

  public boolean isBlank() {
    return isBlankFrom(0);
  }

  public boolean isBlankFrom(int column) {
    for (int i = column; i < cells.size(); i++) {
      if (!cell(i).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  boolean hasLineBreak() {
    for (String cell : cells) {
      if (cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0) {
        return true;
      }
    }
    return false;
  }

  /** About how many characters it has. */
  public int size() {
    int size = 0;
    for (String cell : cells) {
      size += cell.length() + 1;
    }
    return size;
  }
}
