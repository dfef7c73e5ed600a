package org.tallyhouse.inventory.intake.table;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileOptions;

/** Finds a table's heading row among its first rows, which may begin with titles and notes. */
public final class HeadingSearch {
  /** How many rows that are not blank are looked at. */
  public static final int ROWS = 100;

  /** Orders rows by how likely they are the headings of a count. */
  public static final Comparator<Columns> LIKELIER =
      Comparator.comparing(Columns::isCount)
          .thenComparingLong(Columns::known)
          .thenComparingInt(columns -> columns.unknown().size());

  private final FileOptions options;
  private @Nullable Columns best;

  public HeadingSearch(FileOptions options) {
    this.options = options;
  }

  /** Looks at one reading of a row, and returns whether it is the likeliest so far. */
  public boolean offer(TableRow row) {
    Columns columns = new Columns(row, options);
    // Where no heading is known, the first of the widest rows is shown to whoever picks the
    // columns.
    if (best != null && LIKELIER.compare(columns, best) <= 0) {
      return false;
    }
    best = columns;
    return true;
  }

  /** Whether the headings of a count have been found, so that later rows are its items. */
  public boolean isDone() {
    return best != null && best.isCount();
  }

  public boolean isEmpty() {
    return best == null;
  }

  /** The likeliest headings, which need not be those of a count. */
  public Columns result() throws BadFile {
    if (best == null) {
      throw empty();
    }
    return best;
  }

  public static BadFile empty() {
    return new BadFile("The table is empty: it has no heading row.");
  }
}
