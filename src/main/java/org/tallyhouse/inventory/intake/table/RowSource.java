package org.tallyhouse.inventory.intake.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;

/** The rows under a table's headings, as its format finds them. */
public interface RowSource extends Closeable {
  Columns columns();

  /** The next row that is not blank, or null at the end. */
  @Nullable TableRow next() throws BadFile, IOException;

  /** Whether a quantity such as 1.200 could mean 1200 here, if no decimal mark is named. */
  boolean isPointInDoubt();

  /** Whether the file ends with a cell of a row, with nothing to show that the cell is whole. */
  default boolean mayEndWithin(TableRow row, int column) {
    return false;
  }

  /** The names that it has met that mean nothing in a load. */
  default Set<String> unknown() {
    return columns().unknown();
  }
}
