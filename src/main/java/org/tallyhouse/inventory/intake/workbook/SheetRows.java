package org.tallyhouse.inventory.intake.workbook;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.table.Columns;
import org.tallyhouse.inventory.intake.table.HeadingSearch;
import org.tallyhouse.inventory.intake.table.Headings;
import org.tallyhouse.inventory.intake.table.RowSource;
import org.tallyhouse.inventory.intake.table.TableRow;

/**
 * The rows of one sheet. Hidden rows are stock like any other, and a merged cell holds for each of
 * its rows.
 */
final class SheetRows implements RowSource {
  private static final Pattern SUM =
      Pattern.compile("=?(?:SUM\\(|SUBTOTAL\\(\\d+, ?)\\$?([A-Z]+)\\$?\\d+:\\$?\\1\\$?\\d+\\)");

  /** A merged cell that reaches down to a row. */
  private record Merged(int lastRow, @Nullable Cell cell) {}

  private final CellTexts texts;
  private final Iterator<Row> rows;
  private final Closeable workbook;
  private final Columns columns;
  private final int quantity;

  /** The rows that were read in search of the headings, and lie under them. */
  private final Deque<Row> sample = new ArrayDeque<>();

  private final Deque<CellRangeAddress> mergesToCome;
  private final Map<Integer, Merged> mergedColumns = new HashMap<>();

  /** Finds a sheet's headings. It closes the workbook with itself. */
  SheetRows(
      Iterator<Row> rows,
      List<CellRangeAddress> merged,
      CellTexts texts,
      FileOptions options,
      Closeable workbook)
      throws BadFile {
    this.rows = rows;
    this.texts = texts;
    this.workbook = workbook;
    HeadingSearch search = new HeadingSearch(options);
    int size = 0;
    while (!search.isDone()
        && sample.size() < HeadingSearch.ROWS
        && size < TableRow.MAX_SIZE
        && rows.hasNext()) {
      Row row = rows.next();
      TableRow written =
          checked(
              new TableRow(
                  row.getRowNum(), row.stream().map(cell -> texts.of(cell, null)).toList()));
      if (!written.isBlank()) {
        sample.add(row);
        size += written.size();
        if (search.offer(written)) {
          sample.clear();
        }
      }
    }
    this.columns =
        search.isEmpty() ? new Columns(new TableRow(1, List.of()), options) : search.result();
    this.quantity = columns.quantityOf(null);
    this.mergesToCome =
        merged.stream()
            .filter(range ->
                range.getFirstRow() >= columns.headings().line()
                    && range.getLastRow() > range.getFirstRow())
            .sorted(Comparator.comparingInt(CellRangeAddress::getFirstRow))
            .collect(Collectors.toCollection(ArrayDeque::new));
  }

  @Override
  public Columns columns() {
    return columns;
  }

  /** That concerns only quantities that were typed as text. */
  @Override
  public boolean isPointInDoubt() {
    return true;
  }

  @Override
  public @Nullable TableRow next() throws BadFile {
    try {
      while (!sample.isEmpty() || rows.hasNext()) {
        TableRow row = read(sample.isEmpty() ? rows.next() : sample.remove());
        if (!row.isBlank()) {
          return checked(row);
        }
      }
      return null;
    } catch (RuntimeException e) {
      throw WorkbookFormat.unreadable(e);
    }
  }

  private TableRow read(Row row) {
    while (!mergesToCome.isEmpty() && mergesToCome.element().getFirstRow() < row.getRowNum()) {
      CellRangeAddress range = mergesToCome.remove();
      String attribute = columns.attribute(range.getFirstColumn());
      // A quantity that spans rows would be counted once for each.
      if (attribute != null && !attribute.startsWith(Headings.QUANTITY)) {
        mergedColumns.put(
            range.getFirstColumn(),
            new Merged(range.getLastRow() + 1, cellOf(row, range.getFirstColumn())));
      }
    }
    List<String> cells = new ArrayList<>(columns.width());
    if (addsUpItsColumn(cellOf(row, quantity)) && columns.isCount()) {
      cells.addAll(Collections.nCopies(columns.width(), ""));
      cells.set(columns.of(Headings.ITEM), "Subtotal");
      return new TableRow(row.getRowNum(), cells);
    }
    for (int column = 0; column < columns.width(); column++) {
      Merged merged = mergedColumns.isEmpty() ? null : mergedColumns.get(column);
      Cell cell =
          merged != null && row.getRowNum() <= merged.lastRow()
              ? merged.cell()
              : cellOf(row, column);
      cells.add(texts.of(cell, columns.attribute(column)));
    }
    return new TableRow(row.getRowNum(), cells);
  }

  /** Such a quantity makes its row a total, whatever that is called. */
  private static boolean addsUpItsColumn(@Nullable Cell quantity) {
    if (quantity == null || quantity.getFormula() == null) {
      return false;
    }
    Matcher sum = SUM.matcher(quantity.getFormula());
    return sum.matches()
        && sum.group(1).equals(CellAddress.convertNumToColString(quantity.getColumnIndex()));
  }

  private static @Nullable Cell cellOf(Row row, int column) {
    return column >= 0 && column < row.getCellCount() ? row.getCell(column) : null;
  }

  private static TableRow checked(TableRow row) throws BadFile {
    if (row.size() > TableRow.MAX_SIZE / 2) {
      throw new BadFile("Row " + row.line() + " has over 128 KB of text.");
    }
    return row;
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }
}
