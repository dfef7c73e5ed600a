package org.tallyhouse.inventory.intake.format;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.attributes.Tags;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.xml.Names;

/**
 * The layout of the array that holds a supply's attributes while it is read. The key's fields come
 * first, in the key's order, and an attribute that was not given is null.
 */
public final class SupplyValues {
  static final int QUANTITY = SupplyField.ALL.size();
  static final int AVAILABILITY = QUANTITY + 1;
  static final int TAG_NUMBER = QUANTITY + 2;

  static final List<String> NAMES =
      Stream.concat(
              SupplyField.ALL.stream().map(SupplyField::xmlName),
              Stream.of("Quantity", Attributes.AVAILABILITY_TYPE, Tags.NUMBER))
          .toList();

  static final Names<Integer> PLACES =
      Names.of(IntStream.range(0, NAMES.size()).boxed().toList(), NAMES::get)
          .also("OrganizationCode", SupplyField.ORGANIZATION.position())
          .also(Attributes.AVAILABILITY, AVAILABILITY);

  private SupplyValues() {}

  static @Nullable String[] empty() {
    return new String[TAG_NUMBER + 1];
  }

  /** A value's stored form. The quantity and the tag number stay as written until they are used. */
  static String parse(int place, String text) {
    if (place < QUANTITY) {
      return SupplyField.ALL.get(place).parse(text);
    }
    return place == AVAILABILITY ? Supply.availability(text) : text;
  }

  /** Takes from an enclosing element whatever the inner one leaves out, but never a quantity. */
  static void inherit(@Nullable String[] inner, @Nullable String[] outer) {
    String quantity = inner[QUANTITY];
    for (int i = 0; i < inner.length; i++) {
      if (outer[i] != null && inner[i] == null) {
        inner[i] = outer[i];
      }
    }
    inner[QUANTITY] = quantity;
  }

  /**
   * What the root of a file or message says of all of its supplies. An item or a tag is refused
   * there, because a BatchNo or a RevisionNo could as well be that of the document.
   */
  public static @Nullable String[] ofRoot(Attributes root) {
    LoadAttributes.readAdjustmentType(root);
    @Nullable String[] values = empty();
    for (SupplyField field : SupplyField.ALL) {
      boolean isShared = field != SupplyField.ITEM_ID && !Tags.FIELDS.contains(field);
      values[field.position()] =
          root.get(field.xmlName(), isShared ? field::parse : SupplyValues::refuseOnRoot);
    }
    values[AVAILABILITY] = root.get(Attributes.AVAILABILITY_TYPE, Supply::availability);
    values[TAG_NUMBER] = root.get(Tags.NUMBER, SupplyValues::refuseOnRoot);
    return values;
  }

  private static String refuseOnRoot(String text) {
    throw new BadValue(
        "cannot be given for a whole file or message; put it on each <Item> or <Supply> that it is meant for, or remove it");
  }
}
