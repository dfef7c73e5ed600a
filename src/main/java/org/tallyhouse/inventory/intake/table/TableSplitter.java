package org.tallyhouse.inventory.intake.table;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.platform.values.Text;

/**
 * Copies the rows of a table of several ship nodes into one {@link RowSheet} for each, in one pass.
 */
public final class TableSplitter {
  /** How many characters are gathered for all nodes together before they are written. */
  private static final int BUFFER_SIZE = 2 << 20;

  private final Map<String, Path> files;
  private final Map<String, SheetWriter> sheets = new HashMap<>();
  private final RowSource source;
  private long buffered;
  private long room;

  private TableSplitter(RowSource source, Map<String, Path> files, long room) {
    this.source = source;
    this.files = files;
    this.room = room;
  }

  /** Writes to a new file for each node that the table's survey has found. */
  public static void split(TableFormat format, FileContent file, Map<String, Path> files)
      throws BadFile, IOException {
    try (RowSource source = format.open(file)) {
      new TableSplitter(source, files, FileContent.unpackedLimit(Files.size(file.path())))
          .copy(file.options());
    }
    TableFormat.requireUnchanged(file);
  }

  private void copy(FileOptions options) throws BadFile, IOException {
    Columns columns = source.columns();
    NodeRule rule = new NodeRule(columns, options);
    List<String> ofEachRow = columns.nodesOfQuantities();
    for (String node : files.keySet()) {
      sheets.put(node, new SheetWriter(source));
      count(requireNonNull(sheets.get(node)).size());
    }
    ItemRows rows = new ItemRows(source, options);
    for (TableRow row = rows.next(); row != null; row = rows.next()) {
      if (!ofEachRow.isEmpty()) {
        for (String node : ofEachRow) {
          add(node, row);
        }
      } else if (!rule.skips(row)) {
        add(rule.nodeOf(row), row);
      }
    }
    write();
  }

  /**
   * A row of no known node could be missing from any of the counts, so none of them is safe to
   * load.
   */
  private void add(@Nullable String node, TableRow row) throws BadFile, IOException {
    SheetWriter sheet = sheets.get(node);
    if (sheet == null) {
      Columns columns = source.columns();
      int column = columns.of(Header.SHIP_NODE);
      throw new BadFile(
          "Line %d, %s: \"%s\" does not say which of the table's ship nodes the row is of%s. Mend the row, and send the file again."
              .formatted(
                  row.line(),
                  columns.name(column),
                  Text.plain(row.cell(column), 120),
                  columns.isShifted(row) ? ", and the row has too many cells or too few" : ""));
    }
    sheet.add(row);
    count(row.size());
  }

  private void count(int size) throws BadFile, IOException {
    buffered += size;
    room -= size;
    if (room < 0) {
      throw new BadFile(
          "The counts of the table's ship nodes come to over 8 GB, or to over 500 times its size.");
    }
    if (buffered > BUFFER_SIZE) {
      write();
    }
  }

  private void write() throws IOException {
    for (Map.Entry<String, SheetWriter> sheet : sheets.entrySet()) {
      if (sheet.getValue().size() > 0) {
        Files.writeString(
            requireNonNull(files.get(sheet.getKey())),
            sheet.getValue().take(),
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      }
    }
    buffered = 0;
  }
}
