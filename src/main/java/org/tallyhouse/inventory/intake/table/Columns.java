package org.tallyhouse.inventory.intake.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.CellAddress;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.values.Text;

/** The columns of a table, and the attribute that each one holds. */
public final class Columns {
  /** The most columns that a table may have, which is as many as a spreadsheet has. */
  public static final int MAX = 16_384;

  private final TableRow headings;
  private final FileOptions options;

  /** The attribute of each column, or null where it is not read. */
  private final List<@Nullable String> attributes = new ArrayList<>();

  /** The attributes whose columns the feed has named. */
  private final Set<@Nullable String> named;

  private final Set<String> unknown = new LinkedHashSet<>();

  /**
   * Takes any row as the headings. A column that the feed names wins over one that is merely known.
   */
  public Columns(TableRow headings, FileOptions options) {
    this.headings = headings;
    this.options = options;
    Map<String, String> ofFeed = new HashMap<>();
    options
        .layout()
        .columns()
        .forEach((heading, attribute) -> ofFeed.put(Headings.key(heading), attribute));
    for (int column = 0; column < width(); column++) {
      String heading = headings.cell(column);
      attributes.add(
          options.layout().columns().getOrDefault(heading, ofFeed.get(Headings.key(heading))));
    }
    named = new HashSet<>(attributes);
    if (!nodesOfQuantities().isEmpty()) {
      named.addAll(List.of(Headings.QUANTITY, Header.SHIP_NODE));
    }
    for (int column = 0; column < width(); column++) {
      String heading = headings.cell(column);
      String known = Headings.attribute(heading);
      if (Headings.IGNORE.equals(attributes.get(column))) {
        attributes.set(column, null);
      } else if (attributes.get(column) == null && known != null && !named.contains(known)) {
        attributes.set(column, known);
      } else if (attributes.get(column) == null && !heading.isEmpty()) {
        unknown.add(heading);
      }
    }
  }

  public TableRow headings() {
    return headings;
  }

  public int width() {
    return headings.cells().size();
  }

  /** The attribute that a column holds, or null if it is not read. */
  public @Nullable String attribute(int column) {
    return column < width() ? attributes.get(column) : null;
  }

  /** The column of an attribute, or -1. */
  public int of(String attribute) {
    return attributes.indexOf(attribute);
  }

  /** The ship nodes that have a column of quantities each. */
  public List<String> nodesOfQuantities() {
    return attributes.stream()
        .filter(attribute -> attribute != null && attribute.startsWith(Headings.QUANTITY_AT))
        .map(attribute -> attribute.substring(Headings.QUANTITY_AT.length()))
        .toList();
  }

  /** The column of a node's quantities or, with no node, the first of any; or -1. */
  public int quantityOf(@Nullable String shipNode) {
    List<String> nodes = nodesOfQuantities();
    return nodes.isEmpty()
        ? of(Headings.QUANTITY)
        : of(
            Headings.QUANTITY_AT
                + (shipNode != null && nodes.contains(shipNode) ? shipNode : nodes.getFirst()));
  }

  /** The headings that mean nothing in a load. */
  public Set<String> unknown() {
    return unknown;
  }

  /** How many columns are read. */
  public long known() {
    return attributes.stream().filter(Objects::nonNull).count();
  }

  /** Whether these are the headings of a count, which has an item and a quantity. */
  public boolean isCount() {
    return of(Headings.ITEM) >= 0
        && (quantityOf(null) >= 0 || options.attribute(Headings.QUANTITY) != null);
  }

  /**
   * Whether a row has too many cells, or too few to reach its quantity, so that no cell may be in
   * its column.
   */
  boolean isShifted(TableRow row) {
    return row.cells().size() > width() || row.cells().size() <= of(Headings.QUANTITY);
  }

  /** Whether they are those of the product's own export of supplies. */
  boolean isOwnExport() {
    return Stream.concat(
            SupplyField.ALL.stream().map(SupplyField::xmlName),
            Stream.of(Header.SHIP_NODE, Headings.QUANTITY))
        .allMatch(headings.cells()::contains);
  }

  /** A column as a spreadsheet names it, with its heading: {@code column C (Qty)}. */
  public String name(int column) {
    String heading = headings.cell(column);
    return "column "
        + CellAddress.convertNumToColString(column)
        + (heading.isEmpty() ? "" : " (" + Text.plain(heading, 60) + ")");
  }

  /** Refuses headings under which no row could be read rightly. */
  public void check() throws BadFile {
    if (!isCount()) {
      throw new BadFile(
          "The table has no %s column. Its headings, at line %d, are: %s. Rename the right one, or name it in a feed."
              .formatted(
                  of(Headings.ITEM) < 0 ? Headings.ITEM : Headings.QUANTITY,
                  headings.line(),
                  Text.plain(String.join(", ", headings.cells()), 700)));
    }
    for (int column = 0; column < width(); column++) {
      String attribute = attributes.get(column);
      if (attribute != null && !attribute.equals(Headings.SKIP_IF) && of(attribute) != column) {
        throw new BadFile(
            "The table has two columns that could be %s: %s and %s. Remove one, or name the right one in a feed."
                .formatted(attribute, name(of(attribute)), name(column)));
      }
    }
    for (Map.Entry<String, String> mapped : options.layout().columns().entrySet()) {
      String attribute = mapped.getValue();
      if (!named.contains(attribute) && !attribute.equals(Headings.IGNORE)) {
        throw new BadFile(
            "The feed takes %s from the column \"%s\", which the table does not have."
                .formatted(attribute, mapped.getKey()));
      }
    }
  }
}
