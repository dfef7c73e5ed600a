package org.tallyhouse.inventory.intake.message;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.tallyhouse.inventory.intake.message.SupplyValues.AVAILABILITY;
import static org.tallyhouse.inventory.intake.message.SupplyValues.QUANTITY;
import static org.tallyhouse.inventory.intake.message.SupplyValues.TAG_NUMBER;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.ItemBlock;
import org.tallyhouse.inventory.stock.attributes.Tags;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Notation;
import org.tallyhouse.platform.values.Text;

/**
 * Checks items as they were written, in whatever format, and packs them into a block of typed
 * items. What is wrong with a value becomes a problem, so that all of them can be reported at once.
 *
 * <p>For each item, call {@link #startItem}, and then {@link #addSupply} with the {@link #parse
 * parsed} values of each of its supplies.
 */
public final class BlockBuilder {
  /**
   * Whoever reads a file has the memory for blocks of this size, and asks for more for a larger
   * one.
   */
  public static final int USUAL_BYTES = 3 << 20;

  public static final String NAME_DECIMAL_MARK =
      "name the decimal mark in a feed or as DecimalMark";
  private static final String NAME_DATE_ORDER = "name the date order in a feed or as DateOrder";

  private static final List<SupplyField> REQUIRED =
      SupplyField.ALL.stream().filter(SupplyField::isRequired).toList();

  private final Runnable whenLarge;
  private boolean isLarge;
  private Notation notation = Notation.UNKNOWN;
  private final ItemBlock.Builder block = new ItemBlock.Builder();
  private final List<Problem> problems = new ArrayList<>();
  private final Set<String> unknown = new LinkedHashSet<>();

  /** The current item's ItemID as it was written, to name the item in problems. */
  private @Nullable String itemId;

  private boolean itemHasSupply;

  public BlockBuilder() {
    this(() -> {});
  }

  /** Takes an action to run once, if the block grows past {@link #USUAL_BYTES}. */
  public BlockBuilder(Runnable whenLarge) {
    this.whenLarge = whenLarge;
  }

  /** Reads the numbers and dates that follow as their sender writes them. */
  public void use(Notation ofSender) {
    notation = ofSender;
  }

  Notation notation() {
    return notation;
  }

  /** The items so far. They must not be used as stock if there is any problem. */
  public ItemBlock items() {
    return block.build();
  }

  /** What is wrong so far. A reader adds what only it can see, such as a misplaced element. */
  public List<Problem> problems() {
    return problems;
  }

  /** The names that mean nothing in a load. A reader adds those that it meets. */
  public Set<String> unknown() {
    return unknown;
  }

  /** How many bytes the block has so far. */
  public int size() {
    return block.size();
  }

  public void startItem(@Nullable String writtenItemId) {
    itemId = writtenItemId;
    itemHasSupply = false;
  }

  @Nullable String itemId() {
    return itemId;
  }

  /**
   * Turns written values into their stored form, in which a bad one is empty. The quantity and the
   * tag number stay as they are until the supply is added.
   *
   * @param outer parsed values that hold wherever the written ones say nothing; a quantity is never
   *     taken from them
   */
  public SupplyValues parse(SupplyValues written, SupplyValues outer, int line) {
    SupplyValues parsed = outer.inherited();
    for (int at = written.nextWritten(0); at >= 0; at = written.nextWritten(at + 1)) {
      parsed.set(at, parse(at, requireNonNull(written.get(at)), line));
    }
    return parsed;
  }

  private String parse(int position, String text, int line) {
    try {
      if (position < QUANTITY) {
        SupplyField field = SupplyField.ALL.get(position);
        return field.parse(field.kind() == SupplyField.Kind.DATE ? notation.date(text) : text);
      }
      return position == AVAILABILITY ? Supply.availability(text) : text;
    } catch (BadValue e) {
      problems.add(
          Problem.of(
              itemId, SupplyValues.NAMES.get(position), text, e.orSettleBy(NAME_DATE_ORDER), line));
      return "";
    }
  }

  public void addSupply(SupplyValues parsed, int line) {
    add(check(parsed, line));
  }

  /**
   * Adds a row of a table as an item with one supply, unless it has problems. Those are returned
   * and not kept, so the block stays good.
   */
  public List<Problem> addRow(SupplyValues written, SupplyValues outer, int line) {
    startItem(written.get(SupplyField.ITEM_ID));
    Supply supply = check(parse(written, outer, line), line);
    if (problems.isEmpty()) {
      add(supply);
      return List.of();
    }
    List<Problem> ofRow = List.copyOf(problems);
    problems.clear();
    return ofRow;
  }

  private Supply check(SupplyValues parsed, int line) {
    readTagNumber(parsed, line);
    if (!itemHasSupply) {
      requireKey(parsed, line);
    }
    long quantity = quantity(parsed.get(QUANTITY), line);
    String availability = requireNonNullElse(parsed.get(AVAILABILITY), Supply.TRACK);
    return new Supply(parsed.key(), quantity, availability);
  }

  private void add(Supply supply) {
    block.addSupply(supply, !itemHasSupply);
    itemHasSupply = true;
    if (!isLarge && block.size() > USUAL_BYTES) {
      isLarge = true;
      whenLarge.run();
    }
  }

  /** Ends an item that may have had no supply, and lists it all the same if so. */
  void endItem(SupplyValues parsed, int line) {
    boolean hasQuantity = parsed.get(QUANTITY) != null;
    if (!itemHasSupply) {
      if (hasQuantity) {
        reportMissing("Quantity", "has a Quantity but no <Supply> to hold it", line);
      }
      requireKey(parsed, line);
      block.addItemWithoutSupply(parsed.key());
    } else if (hasQuantity) {
      unknown.add("Item/@Quantity");
    }
  }

  private void readTagNumber(SupplyValues parsed, int line) {
    String tagNumber = parsed.get(TAG_NUMBER);
    if (tagNumber == null) {
      return;
    }
    try {
      String lot = Tags.lotNumber(tagNumber, parsed::get);
      if (lot != null) {
        parsed.set(SupplyField.LOT_NUMBER.position(), lot);
      }
    } catch (BadValue e) {
      problems.add(Problem.of(itemId, Tags.NUMBER, tagNumber, e, line));
    }
  }

  private long quantity(@Nullable String text, int line) {
    if (text == null) {
      reportMissing("Quantity", "has a supply with no Quantity", line);
      return 0;
    }
    try {
      return Quantities.parse(notation.number(text));
    } catch (BadValue e) {
      problems.add(Problem.of(itemId, "Quantity", text, e.orSettleBy(NAME_DECIMAL_MARK), line));
      return 0;
    }
  }

  private void requireKey(SupplyValues parsed, int line) {
    for (SupplyField field : REQUIRED) {
      if (parsed.get(field) == null) {
        reportMissing(field.xmlName(), "has no " + field.xmlName(), line);
      }
    }
  }

  private void reportMissing(String attribute, String predicate, int line) {
    String subject = itemId == null ? "An item" : "Item " + Text.plain(itemId, 120);
    problems.add(new Problem(itemId, attribute, null, subject + " " + predicate + ".", line));
  }
}
