package org.tallyhouse.inventory.stock.attributes;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * A supply's tag: the attributes that say which lot, batch or revision it is. Sterling also joins
 * their values with "|" into a TagNumber, and some senders send only that.
 */
public final class Tags {
  public static final String NUMBER = "TagNumber";

  public static final List<SupplyField> FIELDS =
      List.of(
          SupplyField.LOT_NUMBER,
          SupplyField.BATCH_NO,
          SupplyField.REVISION_NO,
          SupplyField.LOT_ATTRIBUTE_1,
          SupplyField.LOT_ATTRIBUTE_2,
          SupplyField.LOT_ATTRIBUTE_3,
          SupplyField.LOT_KEY_REFERENCE,
          SupplyField.MANUFACTURING_DATE);

  private Tags() {}

  /** Whether the current element is a tag, under any of the names that Sterling's APIs give it. */
  public static boolean isTag(XmlReader xml) {
    return xml.is("Tag") || xml.is("TagAttributes") || xml.is("TagDetail");
  }

  /**
   * The LotNumber that a TagNumber stands for, or null if it only repeats the other tag attributes.
   *
   * @param tag the stored form of each tag attribute, which is null or empty if it was not given
   * @throws BadValue if the TagNumber says something that the other attributes do not
   */
  public static @Nullable String lotNumber(
      String tagNumber, Function<SupplyField, @Nullable String> tag) {
    List<String> given = new ArrayList<>();
    for (SupplyField field : FIELDS) {
      given.addAll(parts(requireNonNullElse(tag.apply(field), "")));
    }
    List<String> parts = parts(tagNumber);
    if (given.isEmpty() && !parts.isEmpty()) {
      return SupplyField.LOT_NUMBER.parse(tagNumber);
    }
    for (String part : parts) {
      if (!given.remove(part)) {
        throw new BadValue(
            ("holds \"%s\", which none of the tag attributes beside it has, so different supplies could be"
                    + " summed. Send that value as a tag attribute too, such as BatchNo or LotAttribute1")
                .formatted(Text.plain(part, 120)));
      }
    }
    return null;
  }

  /**
   * Reads the TagNumber among an element's attributes, and adds the LotNumber that it stands for.
   */
  public static void readNumber(Attributes given) {
    String lot =
        given.get(
            NUMBER, text -> lotNumber(text, field -> given.peek(field.xmlName(), field::parse)));
    if (lot != null) {
      given.add(SupplyField.LOT_NUMBER.xmlName(), lot);
    }
  }

  private static List<String> parts(String joined) {
    return Stream.of(joined.split("\\|")).map(Text::trim).filter(part -> !part.isEmpty()).toList();
  }
}
