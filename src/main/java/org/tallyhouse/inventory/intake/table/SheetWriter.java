package org.tallyhouse.inventory.intake.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.tallyhouse.reprocess.RowSheet;

/**
 * Writes rows as a {@link RowSheet}. Its separator is a semicolon where the table's points are in
 * doubt, and else a comma, so that its quantities read back as they would have in their table.
 */
final class SheetWriter {
  private final StringWriter text = new StringWriter();
  private final CsvWriter csv;
  private int rows;

  SheetWriter(RowSource source) {
    csv = RowSheet.writer(source.isPointInDoubt() ? ';' : ',', text);
    write(RowSheet.LINE, source.columns().headings());
  }

  void add(TableRow row) {
    write(Integer.toString(row.line()), row);
    rows++;
  }

  private void write(String line, TableRow row) {
    List<String> cells = new ArrayList<>(row.cells().size() + 1);
    cells.add(line);
    cells.addAll(row.cells());
    csv.writeRecord(cells);
  }

  int rows() {
    return rows;
  }

  int size() {
    return text.getBuffer().length();
  }

  /** Hands over what has been written since the last call, and frees its memory. */
  String take() {
    String written = text.toString();
    text.getBuffer().setLength(0);
    text.getBuffer().trimToSize();
    return written;
  }
}
