package org.tallyhouse.inventory.intake.table;

import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;

/** Says which ship node a row is of. */
final class NodeRule {
  private final int column;
  private final boolean isOwnExport;
  private final SkipRule skipping;

  NodeRule(Columns columns, FileOptions options) {
    this.column = columns.of(Header.SHIP_NODE);
    this.isOwnExport = columns.isOwnExport();
    this.skipping = new SkipRule(columns, columns.of(Headings.QUANTITY), options);
  }

  /** Whether a row is skipped and names no node. One that does still makes a load of that node. */
  boolean skips(TableRow row) {
    return skipping.skips(row)
        && (row.cell(column).isEmpty() || skipping.isSkipValue(row.cell(column)));
  }

  /** A row's node, or null if it names none that can be read. */
  @Nullable String nodeOf(TableRow row) {
    String name = Text.trim(Cells.text(row.cell(column), isOwnExport));
    try {
      Cells.requireIntact(name);
      return name.isEmpty() ? null : ShipNode.parseName(name);
    } catch (BadValue _) {
      return null;
    }
  }
}
