package org.tallyhouse.console.pages.errors;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.reprocess.RowSheet;

/**
 * Parked rows of a table, laid out for an editor with a field for each cell.
 *
 * @param headings the table's own, and a blank one for each cell that a row has too many
 */
public record RowGrid(List<String> headings, List<Row> rows) {
  /** A browser gets slow past this many fields, and a server takes 10,000 in a form. */
  static final int MAX_FIELDS = 8000;

  private static final int MAX_COLUMNS = 300;
  private static final Pattern COLUMN = Pattern.compile("Line \\d+, column ([A-Z]{1,3})\\b");

  /**
   * A row, with a cell for each of the table's columns at least.
   *
   * @param line its line in the file
   * @param problem what is wrong with it apart from its cells; empty for nothing
   */
  public record Row(String line, List<Cell> cells, boolean overlong, String problem) {}

  /** A cell, whose problem is empty if it has none. */
  public record Cell(String text, String problem) {
    public boolean multiline() {
      return text.contains("\n");
    }
  }

  /** Lays out a sheet, unless it is too large for that. */
  static Optional<RowGrid> of(RowSheet sheet, List<Problem> problems) {
    int width = sheet.rows().getFirst().size() - 1;
    int widest = sheet.rows().stream().mapToInt(List::size).max().orElseThrow() - 1;
    // Each row also has a field for its line, and one that removes it.
    if (widest > MAX_COLUMNS || (sheet.rows().size() - 1L) * (widest + 2) > MAX_FIELDS) {
      return Optional.empty();
    }
    Map<String, String> causes = new HashMap<>();
    for (Problem problem : problems) {
      // A problem that was found after reading, such as an unknown item, has its item and no line.
      String place =
          problem.line() == null && problem.item() != null
              ? "item " + problem.item()
              : problem.line() + ":" + columnOf(problem);
      causes.merge(place, problem.cause(), (first, second) -> first + " " + second);
    }
    List<Row> rows = sheet.rows().stream().skip(1).map(row -> rowOf(row, width, causes)).toList();
    List<String> headings =
        IntStream.range(0, widest).mapToObj(i -> cell(sheet.rows().getFirst(), i)).toList();
    return Optional.of(new RowGrid(headings, rows));
  }

  private static Row rowOf(List<String> row, int width, Map<String, String> causes) {
    String line = Text.trim(row.getFirst());
    List<Cell> cells =
        IntStream.range(0, Math.max(width, row.size() - 1))
            .mapToObj(i -> {
              String ofItem = causes.getOrDefault("item " + Text.trim(cell(row, i)), "");
              return new Cell(cell(row, i), causes.getOrDefault(line + ":" + i, ofItem));
            })
            .toList();
    return new Row(line, cells, cells.size() > width, causes.getOrDefault(line + ":-1", ""));
  }

  private static String cell(List<String> row, int column) {
    return column + 1 < row.size() ? row.get(column + 1) : "";
  }

  /** The column that a problem's cause names, counted from 0, or -1. */
  private static int columnOf(Problem problem) {
    Matcher named = COLUMN.matcher(problem.cause());
    return named.lookingAt()
        ? named.group(1).chars().reduce(0, (sum, letter) -> sum * 26 + letter - 'A' + 1) - 1
        : -1;
  }

  /** A column as a spreadsheet and a problem name it: A, B and on to AA. */
  public String letter(int column) {
    return (column < 26 ? "" : letter(column / 26 - 1)) + (char) ('A' + column % 26);
  }

  /** The id of the field that a problem is about, or the empty text if the grid has none. */
  public String fieldOf(Problem problem) {
    for (int row = 0; row < rows.size(); row++) {
      List<Cell> cells = rows.get(row).cells();
      for (int column = 0; column < cells.size(); column++) {
        if (cells.get(column).problem().contains(problem.cause())
            || rows.get(row).problem().contains(problem.cause())) {
          return "cell-" + row + "-" + column;
        }
      }
    }
    return "";
  }

  /**
   * A sheet with its rows replaced by those of the editor. A row that has been changed loses the
   * blank cells past the last heading. One that has not keeps them, because a stray separator may
   * have pushed them there, and the row would then be misread.
   */
  static RowSheet mended(RowSheet before, List<List<String>> edited) {
    List<String> headings = before.rows().getFirst();
    Set<List<String>> unchanged = new HashSet<>(before.rows());
    List<List<String>> rows = new ArrayList<>(List.of(headings));
    for (List<String> row : edited) {
      int end = row.size();
      while (end > headings.size()
          && Text.trim(row.get(end - 1)).isEmpty()
          && !unchanged.contains(row)) {
        end--;
      }
      rows.add(row.subList(0, end));
    }
    return new RowSheet(before.separator(), rows);
  }
}
