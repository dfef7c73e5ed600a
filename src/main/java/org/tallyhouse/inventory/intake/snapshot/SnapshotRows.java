package org.tallyhouse.inventory.intake.snapshot;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.table.Columns;
import org.tallyhouse.inventory.intake.table.Headings;
import org.tallyhouse.inventory.intake.table.RowSource;
import org.tallyhouse.inventory.intake.table.TableRow;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.attributes.Tags;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.Names;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * A row for each {@code <SupplyDetails>}, with the attributes of the elements around it and of its
 * tag. Demand is passed over, and an item with no supply is sold out, so its row has 0.
 */
final class SnapshotRows implements RowSource {
  private static final Names<Integer> COLUMNS =
      Names.of(
              IntStream.range(0, Headings.ATTRIBUTES.size()).boxed().toList(),
              Headings.ATTRIBUTES::get)
          .also("OrganizationCode", SupplyField.ORGANIZATION.position())
          .also(Attributes.AVAILABILITY, Headings.ATTRIBUTES.indexOf(Attributes.AVAILABILITY_TYPE));

  private static final int QUANTITY = Headings.ATTRIBUTES.indexOf(Headings.QUANTITY);

  private final XmlReader xml;
  private final Closeable file;
  private final Columns columns;
  private final Set<String> unknown = new LinkedHashSet<>();

  /** The values of each open element, with those of the elements around it. */
  private final Deque<List<String>> open = new ArrayDeque<>();

  private boolean itemHasSupply;

  SnapshotRows(XmlReader xml, Closeable file, FileOptions options) throws BadXml {
    this.xml = xml;
    this.file = file;
    this.columns = new Columns(new TableRow(1, Headings.ATTRIBUTES), options);
    xml.nextChild();
    open.push(with(Collections.nCopies(columns.width(), "")));
  }

  @Override
  public Columns columns() {
    return columns;
  }

  @Override
  public boolean isPointInDoubt() {
    return false;
  }

  @Override
  public Set<String> unknown() {
    return unknown;
  }

  @Override
  public @Nullable TableRow next() throws BadFile {
    try {
      while (!open.isEmpty()) {
        if (!xml.nextChildWithoutText()) {
          List<String> values = open.pop();
          if (xml.is("Item") && !itemHasSupply) {
            values.set(QUANTITY, "0");
            return new TableRow(xml.line(), values);
          }
        } else if (xml.is("SupplyDetails") || xml.is("Supply")) {
          itemHasSupply = true;
          return readSupply();
        } else if (xml.name().toLowerCase(Locale.ROOT).startsWith("demand") || xml.is("Extn")) {
          xml.skipToEnd(xml.depth());
        } else {
          itemHasSupply &= !xml.is("Item");
          open.push(with(open.element()));
        }
      }
      xml.finish();
      return null;
    } catch (BadXml e) {
      throw new BadFile(e.problem());
    }
  }

  private TableRow readSupply() throws BadXml, BadFile {
    int line = xml.line();
    int depth = xml.depth();
    List<String> outer = new ArrayList<>(open.element());
    outer.set(QUANTITY, "");
    List<String> values = with(outer);
    while (!xml.stream().isEndElement() || xml.depth() > depth) {
      if (!xml.nextChild()) {
        continue;
      }
      if (xml.is("SupplyDetails") || xml.is("Supply") || xml.is("Item")) {
        throw xml.bad(
            "<%s> is in an unexpected place at line %d. The order is ShipNode, Item, SupplyDetails, Tag."
                .formatted(xml.name(), xml.line()));
      }
      values = Tags.isTag(xml) ? with(values) : values;
    }
    TableRow row = new TableRow(line, values);
    if (row.size() > TableRow.MAX_SIZE / 2) {
      throw new BadFile("The supply at line " + line + " has over 128 KB of attributes.");
    }
    return row;
  }

  /** Values with those of the current element over them. */
  private List<String> with(List<String> outer) {
    List<String> values = new ArrayList<>(outer);
    for (int i = 0; i < xml.attributeCount(); i++) {
      Integer column = COLUMNS.find(xml.attributeName(i));
      if (column == null && !xml.isSchemaHint(i) && unknown.size() < 100) {
        unknown.add(xml.name() + "/@" + xml.attributeName(i));
      } else if (column != null && !Text.trim(xml.attributeValue(i)).isEmpty()) {
        values.set(column, xml.attributeValue(i));
      }
    }
    return values;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
