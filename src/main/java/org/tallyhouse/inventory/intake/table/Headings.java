package org.tallyhouse.inventory.intake.table;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.message.LoadAttributes;
import org.tallyhouse.inventory.intake.message.SupplyValues;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Text;

/** Says which attribute a heading stands for. */
@Exported
public final class Headings {
  public static final String ITEM = SupplyField.ITEM_ID.xmlName();
  public static final String QUANTITY = "Quantity";

  /** With a ship node after it, this marks a column of that node's quantities. */
  public static final String QUANTITY_AT = QUANTITY + "@";

  /** A column that is only looked at for the values that mean "skip this row". */
  public static final String SKIP_IF = "SkipIf";

  /** A column that is not read, whatever its heading says. */
  public static final String IGNORE = "Ignore";

  /** The attributes that hold for a whole load. */
  public static final List<String> OF_LOAD =
      Stream.concat(
              Header.NAMES.stream(), Stream.of(Header.GROUP_ID, LoadAttributes.ADJUSTMENT_TYPE))
          .toList();

  /** All attributes that a column can hold. */
  public static final List<String> ATTRIBUTES =
      Stream.concat(SupplyValues.NAMES.stream(), OF_LOAD.stream()).toList();

  /** Those whose values are dates. */
  public static final List<String> DATES =
      Stream.concat(
              SupplyField.ALL.stream()
                  .filter(field -> field.kind() == SupplyField.Kind.DATE)
                  .map(SupplyField::xmlName),
              Stream.of(Header.SNAPSHOT_TIME, Header.PUBLISHED_TIME))
          .toList();

  private static final Map<String, List<String>> SYNONYMS =
      Map.of(
          ITEM,
          List.of("SKU", "Item", "Item No", "Item Number", "Item Code"),
          QUANTITY,
          List.of(
              "Qty",
              "On Hand",
              "Qty On Hand",
              "Quantity On Hand",
              "On Hand Qty",
              "On Hand Quantity"),
          Header.SHIP_NODE,
          List.of("Warehouse", "Warehouse Code", "Store", "Node"),
          SupplyField.ORGANIZATION.xmlName(),
          List.of("Organization Code", "Organization", "Organisation"),
          SupplyField.UNIT_OF_MEASURE.xmlName(),
          List.of("UOM", "Unit"),
          SupplyField.LOT_NUMBER.xmlName(),
          List.of("Lot", "Lot No"),
          SupplyField.BATCH_NO.xmlName(),
          List.of("Batch", "Batch Number"));

  private static final Pattern NO_LETTER = Pattern.compile("[^\\p{L}\\p{N}%]");
  private static final Map<String, String> KNOWN = known();

  private Headings() {}

  private static Map<String, String> known() {
    Map<String, String> known = new HashMap<>();
    ATTRIBUTES.forEach(name -> known.put(key(name), name));
    SYNONYMS.forEach(
        (name, synonyms) -> synonyms.forEach(synonym -> known.put(key(synonym), name)));
    return known;
  }

  /** What is left of a heading without its letter case, spacing and punctuation. */
  public static String key(String heading) {
    String letters = NO_LETTER.matcher(heading).replaceAll("").toLowerCase(Locale.ROOT);
    return letters.isEmpty() ? Text.trim(heading) : letters;
  }

  /** The attribute that a heading stands for with no set-up, if any. */
  public static @Nullable String attribute(String heading) {
    return KNOWN.get(key(heading));
  }

  /** Reads what a feed maps a heading to. */
  public static String parseTarget(String text) {
    if (text.regionMatches(true, 0, QUANTITY_AT, 0, QUANTITY_AT.length())
        && text.length() > QUANTITY_AT.length()) {
      return QUANTITY_AT + ShipNode.parseName(Text.trim(text.substring(QUANTITY_AT.length())));
    }
    return Stream.of(SKIP_IF, IGNORE)
        .filter(text::equalsIgnoreCase)
        .findFirst()
        .or(() -> Optional.ofNullable(attribute(text)))
        .orElseThrow(() ->
            new BadValue(
                "is not an attribute such as ItemID or Quantity, nor Quantity@ with a ship node, SkipIf or Ignore"));
  }
}
