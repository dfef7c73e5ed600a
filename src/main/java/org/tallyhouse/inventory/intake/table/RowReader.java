package org.tallyhouse.inventory.intake.table;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.message.BlockBuilder;
import org.tallyhouse.inventory.intake.message.LoadAttributes;
import org.tallyhouse.inventory.intake.message.SupplyValues;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Numbers;
import org.tallyhouse.platform.values.Text;

/** Reads the rows of one ship node as supplies, and says what is wrong with a bad one. */
final class RowReader {
  private enum Kind {
    IDENTIFIER,
    QUANTITY,
    DATE,
    OF_LOAD
  }

  private record Column(int index, String attribute, Kind kind) {}

  private final Columns columns;
  private final FileOptions options;
  private final TableAttributes attributes;
  private final LoadAttributes ofLoad;
  private final SkipRule skipping;
  private final List<Column> read = new ArrayList<>();
  private final int item;
  private final int quantity;
  private final boolean isPointInDoubt;
  private final boolean isOwnExport;

  RowReader(RowSource source, FileOptions options) {
    this.columns = source.columns();
    this.options = options;
    this.attributes = new TableAttributes(options);
    this.ofLoad = attributes.ofLoad();
    this.item = columns.of(Headings.ITEM);
    this.quantity = columns.quantityOf(attributes.header().shipNode());
    this.skipping = new SkipRule(columns, quantity, options);
    this.isPointInDoubt = source.isPointInDoubt() && attributes.notation().decimalMark() == null;
    this.isOwnExport = columns.isOwnExport();
    for (int index = 0; index < columns.width(); index++) {
      String attribute = columns.attribute(index);
      if (index == quantity) {
        read.add(new Column(index, Headings.QUANTITY, Kind.QUANTITY));
      } else if (attribute != null
          && Headings.ATTRIBUTES.contains(attribute)
          && !isReplaced(attribute)) {
        read.add(new Column(index, attribute, kindOf(attribute)));
      }
    }
  }

  /** Whether an upload's parameter stands in place of a column that holds for the whole load. */
  private boolean isReplaced(String attribute) {
    return Headings.OF_LOAD.contains(attribute)
        && !attribute.equals(Header.SHIP_NODE)
        && !attribute.equals(LoadAttributes.ADJUSTMENT_TYPE)
        && options.parameters().containsKey(attribute);
  }

  private static Kind kindOf(String attribute) {
    if (Headings.OF_LOAD.contains(attribute)) {
      return Kind.OF_LOAD;
    }
    return Headings.DATES.contains(attribute) ? Kind.DATE : Kind.IDENTIFIER;
  }

  Header header() {
    return attributes.header();
  }

  boolean skips(TableRow row) {
    return skipping.skips(row);
  }

  String itemId(TableRow row) {
    return Text.trim(Cells.text(row.cell(item), isOwnExport));
  }

  /** Adds a row to a block. If it has problems, it is not added, and those are returned. */
  List<Problem> read(TableRow row, BlockBuilder block) {
    if (row.cells().size() > columns.width()) {
      return List.of(tooManyCells(row));
    }
    block.use(attributes.notation());
    SupplyValues written = new SupplyValues();
    for (Column column : read) {
      String text = Cells.text(row.cell(column.index()), isOwnExport);
      try {
        check(column, text);
      } catch (BadValue e) {
        block.problems().add(Problem.of(itemOrNull(row), column.attribute(), text, e, row.line()));
      }
      written.put(column.attribute(), text);
    }
    if (row.cell(quantity).isEmpty()) {
      written.put(Headings.QUANTITY, requireNonNullElse(options.attribute(Headings.QUANTITY), ""));
    }
    List<Problem> problems = block.addRow(written, attributes.ofSupplies(), row.line());
    return problems.isEmpty() ? problems : problems.stream().map(this::placed).toList();
  }

  private void check(Column column, String text) {
    if (text.equals(Cells.NOT_CALCULATED)) {
      throw new BadValue(
          "is a formula whose result was not saved; open the workbook in a spreadsheet, recalculate it and save it");
    }
    if (column.kind() == Kind.IDENTIFIER) {
      Cells.requireIntact(text);
    } else if (column.kind() == Kind.OF_LOAD) {
      if (text.isEmpty()
          && column.attribute().equals(Header.SHIP_NODE)
          && !Objects.equals(options.attribute(Header.SHIP_NODE), attributes.header().shipNode())) {
        throw new BadValue("is blank");
      }
      ofLoad.check(column.attribute(), text);
    } else if (column.kind() == Kind.QUANTITY && isPointInDoubt && Cells.hasPointInDoubt(text)) {
      throw new BadValue(
          "could be %s or %s; write the one that is meant, or %s"
              .formatted(
                  text.replace(".", ""),
                  Numbers.decimal(text).setScale(4),
                  BlockBuilder.NAME_DECIMAL_MARK));
    }
  }

  private @Nullable String itemOrNull(TableRow row) {
    return itemId(row).isEmpty() ? null : itemId(row);
  }

  private Problem tooManyCells(TableRow row) {
    String cause =
        "Line %d, %s: The row has %d cells, but the table has %d columns. Put a value that holds a comma or another separator in quotation marks."
            .formatted(
                row.line(), columns.name(columns.width()), row.cells().size(), columns.width());
    return new Problem(itemOrNull(row), null, null, cause, row.line());
  }

  /** A problem with its line and column before its cause. */
  private Problem placed(Problem problem) {
    String attribute = requireNonNullElse(problem.attribute(), "");
    int column = attribute.equals(Headings.QUANTITY) ? quantity : columns.of(attribute);
    String place = "Line " + problem.line() + (column < 0 ? "" : ", " + columns.name(column));
    return new Problem(
        problem.item(),
        problem.attribute(),
        problem.value(),
        place + ": " + problem.cause(),
        problem.line());
  }
}
