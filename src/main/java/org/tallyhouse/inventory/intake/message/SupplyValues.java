package org.tallyhouse.inventory.intake.message;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.attributes.Tags;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.Names;

/**
 * The attributes of a supply as texts, either as they were written or in their stored form. An
 * element around supplies, such as an item, has such values too, and passes them down.
 *
 * <p>Every supply of every load passes through here, so the values are an array and not a map. The
 * key's fields come first, in the key's order, and an attribute that was not given is null.
 */
public final class SupplyValues {
  static final int QUANTITY = SupplyField.ALL.size();
  static final int AVAILABILITY = QUANTITY + 1;
  static final int TAG_NUMBER = QUANTITY + 2;

  /** The name of the attribute at each position. */
  public static final List<String> NAMES =
      Stream.concat(
              SupplyField.ALL.stream().map(SupplyField::xmlName),
              Stream.of("Quantity", Attributes.AVAILABILITY_TYPE, Tags.NUMBER))
          .toList();

  private static final Names<Integer> POSITIONS =
      Names.of(IntStream.range(0, NAMES.size()).boxed().toList(), NAMES::get)
          .also("OrganizationCode", SupplyField.ORGANIZATION.position())
          .also(Attributes.AVAILABILITY, AVAILABILITY);

  private final @Nullable String[] texts;

  /** A bit for each position that {@link #put} has filled, since most stay empty. */
  private int written;

  public SupplyValues() {
    this(new String[TAG_NUMBER + 1]);
  }

  private SupplyValues(@Nullable String[] texts) {
    this.texts = texts;
  }

  /** The values of a supply that has been read already, as they would be written. */
  static SupplyValues of(Supply supply) {
    SupplyValues values = of(supply.key());
    values.set(QUANTITY, Quantities.text(supply.quantity()));
    values.set(AVAILABILITY, supply.availability());
    return values;
  }

  static SupplyValues of(SupplyKey key) {
    SupplyValues values = new SupplyValues();
    SupplyField.ALL.forEach(field -> values.set(field.position(), key.get(field)));
    return values;
  }

  /**
   * Reads what the root of a file or message says of all of its supplies. An item or a tag is
   * refused there, because a BatchNo or a RevisionNo could as well be that of the document.
   */
  public static SupplyValues ofRoot(Attributes root) {
    LoadAttributes.readAdjustmentType(root);
    SupplyValues values = new SupplyValues();
    for (SupplyField field : SupplyField.ALL) {
      boolean isShared = field != SupplyField.ITEM_ID && !Tags.FIELDS.contains(field);
      values.set(
          field.position(),
          root.get(field.xmlName(), isShared ? field::parse : SupplyValues::refuseOnRoot));
    }
    values.set(AVAILABILITY, root.get(Attributes.AVAILABILITY_TYPE, Supply::availability));
    root.get(Tags.NUMBER, SupplyValues::refuseOnRoot);
    return values;
  }

  private static String refuseOnRoot(String text) {
    throw new BadValue(
        "cannot be given for a whole file or message; put it on each <Item> or <Supply> that it is meant for, or remove it");
  }

  /**
   * Takes an attribute as it was written, under its name in any letter case. A blank one is left
   * out. Returns false if supplies have no attribute of that name.
   *
   * @throws BadValue if the attribute has another value already
   */
  public boolean put(String name, String padded) {
    Integer position = POSITIONS.find(name);
    if (position == null) {
      return false;
    }
    String text = Text.trim(padded);
    String before = texts[position];
    if (!text.isEmpty()) {
      if (before != null && !text.equals(before)) {
        throw Attributes.givenTwice(before);
      }
      texts[position] = text;
      written |= 1 << position;
    }
    return true;
  }

  /** The first position from one on that was {@link #put}, or -1. */
  int nextWritten(int from) {
    int rest = written >>> from;
    return rest == 0 ? -1 : from + Integer.numberOfTrailingZeros(rest);
  }

  /** What an inner element takes over from this one, which is all but the quantity. */
  SupplyValues inherited() {
    SupplyValues inner = new SupplyValues(texts.clone());
    inner.set(QUANTITY, null);
    return inner;
  }

  public @Nullable String get(SupplyField field) {
    return texts[field.position()];
  }

  @Nullable String get(int position) {
    return texts[position];
  }

  void set(int position, @Nullable String text) {
    texts[position] = text;
  }

  /** The key of values that are in their stored form. */
  SupplyKey key() {
    return SupplyKey.of(texts);
  }
}
