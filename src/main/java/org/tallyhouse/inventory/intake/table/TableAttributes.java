package org.tallyhouse.inventory.intake.table;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.message.BlockBuilder;
import org.tallyhouse.inventory.intake.message.LoadAttributes;
import org.tallyhouse.inventory.intake.message.RootAttributes;
import org.tallyhouse.inventory.intake.message.SupplyValues;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.Notation;

/** What holds for all rows of a table: its options' attributes, read and checked. */
public final class TableAttributes {
  private final List<Problem> problems = new ArrayList<>();
  private final Attributes given = new Attributes(problems);
  private final Notation notation;
  private final Header header;
  private final SupplyValues ofSupplies;

  public TableAttributes(FileOptions options) {
    SupplyValues written = new SupplyValues();
    options
        .attributes()
        .forEach((name, value) -> {
          if (!written.put(name, value)) {
            given.add(name, value);
          }
        });
    notation = RootAttributes.readNotation(given);
    header = Header.read(given, false);
    given.get(Header.GROUP_ID, Header::parseGroupId);
    LoadAttributes.readAdjustmentType(given);
    BlockBuilder values = new BlockBuilder();
    values.use(notation);
    ofSupplies = values.parse(written, new SupplyValues(), 0);
    problems.addAll(values.problems());
    new Attributes(problems)
        .add(Headings.QUANTITY, requireNonNullElse(options.attribute(Headings.QUANTITY), ""))
        .get(Headings.QUANTITY, text -> Quantities.parse(notation.number(text)));
  }

  /** What is wrong with them. */
  public List<Problem> problems() {
    return problems.stream()
        .map(one -> new Problem(null, one.attribute(), one.value(), one.cause(), null))
        .toList();
  }

  public Notation notation() {
    return notation;
  }

  public Header header() {
    return header;
  }

  /** The parsed values that a supply has where its row says nothing. */
  SupplyValues ofSupplies() {
    return ofSupplies;
  }

  /** Checks a row's cells that hold for the whole load. */
  LoadAttributes ofLoad() {
    return new LoadAttributes(given, notation);
  }
}
