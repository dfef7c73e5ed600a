package org.tallyhouse.inventory.intake.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.message.BlockBuilder;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.Text;

/**
 * The first rows of a table as they would be read, for whoever sets up its feed.
 *
 * @param columns each heading, with the attribute that it is taken for
 * @param problem why the table could not be loaded at all, if it could not
 * @param rows its first rows that are no totals
 */
@Exported
public record TablePreview(List<Column> columns, @Nullable String problem, List<Row> rows) {
  private static final int ROWS = 20;
  private static final int MAX_COLUMNS = 300;

  /** A column, whose attribute is null if it is not read. */
  public record Column(String heading, @Nullable String attribute) {}

  /**
   * A row as it was written, and what becomes of it.
   *
   * @param supply what it is read as; null if it is skipped, has problems, or the table has one
   */
  public record Row(
      int line,
      List<String> cells,
      @Nullable String shipNode,
      @Nullable Supply supply,
      boolean skipped,
      List<String> problems) {}

  public static TablePreview of(TableFormat format, FileContent file) throws IOException {
    List<Column> shown = new ArrayList<>();
    List<Row> rows = new ArrayList<>();
    try (RowSource source = format.open(file)) {
      Columns columns = source.columns();
      for (int column = 0; column < Math.min(columns.width(), MAX_COLUMNS); column++) {
        shown.add(
            new Column(
                Text.plain(columns.headings().cell(column), 200), columns.attribute(column)));
      }
      String problem = problemOf(columns, file.options());
      ItemRows items = new ItemRows(source, file.options());
      for (TableRow row = items.next(); row != null && rows.size() < ROWS; row = items.next()) {
        rows.add(
            problem == null
                ? read(source, row, file.options())
                : new Row(row.line(), cellsOf(row), null, null, false, List.of()));
      }
      return new TablePreview(shown, problem, rows);
    } catch (BadFile e) {
      return new TablePreview(shown, e.getMessage(), rows);
    }
  }

  private static @Nullable String problemOf(Columns columns, FileOptions options) {
    try {
      TableSurvey.check(columns, options);
      return null;
    } catch (BadFile e) {
      return e.getMessage();
    }
  }

  private static Row read(RowSource source, TableRow row, FileOptions given) {
    Columns columns = source.columns();
    String node =
        columns.nodesOfQuantities().stream()
            .findFirst()
            .orElseGet(() -> new NodeRule(columns, given).nodeOf(row));
    FileOptions options = given.withDefaults(TableSurvey.attributesOfLoad(columns, row));
    RowReader reader = new RowReader(source, node == null ? options : options.at(node));
    if (reader.skips(row)) {
      return new Row(row.line(), cellsOf(row), node, null, true, List.of());
    }
    BlockBuilder block = new BlockBuilder();
    List<String> problems = reader.read(row, block).stream().map(Problem::cause).toList();
    Supply supply =
        problems.isEmpty()
            ? ItemBlock.read(block.items().bytes()).getFirst().supplies().getFirst()
            : null;
    return new Row(row.line(), cellsOf(row), reader.header().shipNode(), supply, false, problems);
  }

  private static List<String> cellsOf(TableRow row) {
    return row.cells().stream().limit(MAX_COLUMNS).map(cell -> Text.plain(cell, 200)).toList();
  }
}
