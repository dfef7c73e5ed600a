package org.tallyhouse.inventory.intake.table;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.message.LoadAttributes;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.Text;

/**
 * What has to be known of a table before any load is made of it. A table with a column of ship
 * nodes is read to its end for this.
 *
 * @param shipNodes in the order in which the table names them; at least one
 * @param options for a table of one node, those of its load
 */
public record TableSurvey(List<String> shipNodes, FileOptions options) {
  private static final int MAX_SHIP_NODES = 10_000;

  public static TableSurvey of(TableFormat format, FileContent file) throws BadFile, IOException {
    FileOptions options = file.options();
    try (RowSource source = format.open(file)) {
      Columns columns = source.columns();
      check(columns, options);
      NodeRule rule = new NodeRule(columns, options);
      boolean isNamedInRows = !options.part() && columns.of(Header.SHIP_NODE) >= 0;
      Map<String, String> nodes = new LinkedHashMap<>();
      Map<String, String> ofLoad = null;
      ItemRows rows = new ItemRows(source, options);
      for (TableRow row = rows.next(); row != null; row = rows.next()) {
        if (columns.isShifted(row) || rule.skips(row)) {
          continue;
        }
        ofLoad = ofLoad == null ? attributesOfLoad(columns, row) : ofLoad;
        if (!isNamedInRows) {
          break;
        }
        int before = nodes.size();
        note(nodes, rule.nodeOf(row));
        if (before > 0
            && nodes.size() > before
            && options.size() != null
            && source.mayEndWithin(row, columns.of(Header.SHIP_NODE))) {
          throw new BadFile(
              "The file seems to be cut off: its last line has no line break, and ends in a ship node that no other row has. If it is whole, end it with one.");
        }
      }
      for (String node : options.part() ? List.<String>of() : columns.nodesOfQuantities()) {
        note(nodes, node);
      }
      List<String> found = found(nodes, options);
      return new TableSurvey(
          found,
          found.size() > 1
              ? options
              : options.withDefaults(requireNonNullElse(ofLoad, Map.of())).at(found.getFirst()));
    }
  }

  /** Refuses a table of which no row could be read, once and not for each row. */
  static void check(Columns columns, FileOptions options) throws BadFile {
    columns.check();
    String organization = SupplyField.ORGANIZATION.xmlName();
    if (columns.of(organization) < 0 && options.attribute(organization) == null) {
      throw lacks(organization);
    }
    if (columns.of(Header.SHIP_NODE) < 0
        && columns.nodesOfQuantities().isEmpty()
        && !options.attributes().containsKey(Header.SHIP_NODE)) {
      throw lacks(Header.SHIP_NODE);
    }
    List<Problem> problems = new TableAttributes(options).problems();
    if (!problems.isEmpty()) {
      throw new BadFile(problems.getFirst());
    }
  }

  private static BadFile lacks(String attribute) {
    return new BadFile(
        "The table names no %s. Give it a column of that name, or name the value in the upload or in the defaults of a feed."
            .formatted(attribute));
  }

  /** A column such as SnapshotTime holds for the whole load, so its first row says it for all. */
  static Map<String, String> attributesOfLoad(Columns columns, TableRow row) {
    return Headings.OF_LOAD.stream()
        .filter(
            name -> !name.equals(Header.SHIP_NODE) && !name.equals(LoadAttributes.ADJUSTMENT_TYPE))
        .filter(name -> !row.cell(columns.of(name)).isEmpty())
        .collect(
            Collectors.toMap(name -> name, name -> Text.plain(row.cell(columns.of(name)), 1001)));
  }

  /** Adds a node under its name in lower case. */
  private static void note(Map<String, String> nodes, @Nullable String node) throws BadFile {
    String before = node == null ? null : nodes.putIfAbsent(node.toLowerCase(Locale.ROOT), node);
    if (before != null && !before.equals(node)) {
      throw new BadFile(
          "The table names the ship nodes %s and %s, which differ only in letter case. Write one of them throughout."
              .formatted(before, node));
    }
    if (nodes.size() > MAX_SHIP_NODES) {
      throw new BadFile("The table names over " + MAX_SHIP_NODES + " ship nodes.");
    }
  }

  private static List<String> found(Map<String, String> nodes, FileOptions options) throws BadFile {
    for (String node : nodes.values()) {
      options.requireSameShipNode(node);
    }
    if (!nodes.isEmpty()) {
      return List.copyOf(nodes.values());
    }
    String given = options.attributes().get(Header.SHIP_NODE);
    if (given == null) {
      throw lacks(Header.SHIP_NODE);
    }
    return List.of(given);
  }
}
