package org.tallyhouse.inventory.intake.feed;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.message.RootAttributes;
import org.tallyhouse.inventory.intake.table.Headings;
import org.tallyhouse.inventory.intake.table.TableAttributes;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.rest.KnownFieldsOnly;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Notation;
import org.tallyhouse.platform.values.Text;

/**
 * One sender's standing set-up. In a change, a null keeps the stored value and an empty one clears
 * it.
 *
 * @param user whose rights the files in its folder have; none for no limits
 * @param defaults attributes that hold where a file says nothing
 * @param columns the attribute of each heading
 * @param skipValues the values that mean "skip this row"
 * @param sheet the sheet to read in a workbook
 */
@Exported
@KnownFieldsOnly
public record StockFeed(
    @Nullable String name,
    @Nullable String user,
    @Nullable Map<String, String> defaults,
    @Nullable Map<String, String> columns,
    @Nullable String decimalMark,
    @Nullable String dateOrder,
    @Nullable String encoding,
    @Nullable List<String> skipValues,
    @Nullable String sheet) {
  public static final StockFeed EMPTY =
      new StockFeed(null, null, Map.of(), Map.of(), null, null, null, List.of(), null);

  /**
   * A load stores its feed's settings, in a column that has room for this many characters and more.
   */
  private static final int MAX_SIZE = 12_000;

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9](?:[\\w.-]{0,58}\\w)?");

  /** A name that is also a folder's on any system. */
  public static String parseName(String text) {
    if (!NAME.matcher(text).matches()) {
      throw new BadValue(
          "must be up to 60 of the letters A to Z, digits and . _ -, and begin and end with a letter or digit");
    }
    return text;
  }

  /** This feed with a change, checked and in its stored spelling. It refuses what is wrong. */
  public StockFeed with(String feedName, StockFeed change) {
    StockFeed changed =
        new StockFeed(
            feedName,
            Refusal.parameter("user", pick(change.user, user), text -> Text.identifier(text, 100)),
            checkedDefaults(requireNonNull(pick(change.defaults, defaults))),
            checkedColumns(requireNonNull(pick(change.columns, columns))),
            Refusal.parameter(
                "decimalMark", pick(change.decimalMark, decimalMark), Notation::parseDecimalMark),
            Refusal.parameter(
                "dateOrder",
                pick(change.dateOrder, dateOrder),
                text -> Notation.parseDateOrder(text).name()),
            Refusal.parameter(
                "encoding", pick(change.encoding, encoding), StockFeed::parseEncoding),
            requireNonNull(pick(change.skipValues, skipValues)).stream()
                .map(value -> Text.trim(requireNonNullElse(value, "")))
                .distinct()
                .toList(),
            Refusal.parameter(
                "sheet", pick(change.sheet, sheet), text -> Text.identifier(text, 100)));
    FileOptions options = changed.options(null);
    if (options.json().length() > MAX_SIZE) {
      throw Refusal.invalid("A feed's settings may have at most 12,000 characters.");
    }
    List<Problem> problems = new TableAttributes(options).problems();
    if (!problems.isEmpty()) {
      throw Refusal.invalid(problems);
    }
    return changed;
  }

  private static <T> @Nullable T pick(@Nullable T given, @Nullable T stored) {
    return given != null ? given : stored;
  }

  private static Map<String, String> checkedDefaults(Map<String, String> given) {
    Map<String, String> checked = new TreeMap<>();
    given.forEach((name, padded) -> {
      String attribute = Refusal.required("defaults", name, StockFeed::parseDefault);
      String value = Text.trim(requireNonNullElse(padded, ""));
      if (!value.isEmpty() && checked.put(attribute, value) != null) {
        throw Refusal.invalid("The defaults name " + attribute + " twice.");
      }
    });
    return checked;
  }

  private static String parseDefault(String name) {
    String attribute = Headings.attribute(name);
    if (attribute == null) {
      throw new BadValue("is not an attribute, such as ShipNode or InventoryOrganizationCode");
    }
    if (List.of(Headings.ITEM, Header.GROUP_ID, Header.SNAPSHOT_TIME, Header.PUBLISHED_TIME)
        .contains(attribute)) {
      throw new BadValue("cannot be the same for all files of a feed");
    }
    return attribute;
  }

  private static Map<String, String> checkedColumns(Map<String, String> given) {
    Map<String, String> checked = new TreeMap<>();
    given.forEach((heading, target) ->
        checked.put(
            Refusal.required("A heading in columns", heading, text -> text),
            requireNonNullElse(
                Refusal.parameter("columns", target, Headings::parseTarget), Headings.IGNORE)));
    if (checked.values().stream().anyMatch(target -> target.startsWith(Headings.QUANTITY_AT))
        && (checked.containsValue(Headings.QUANTITY) || checked.containsValue(Header.SHIP_NODE))) {
      throw Refusal.invalid(
          "With a Quantity@ column for each ship node, no other column can be Quantity or ShipNode.");
    }
    return checked;
  }

  private static String parseEncoding(String text) {
    try {
      return Charset.forName(text).name();
    } catch (IllegalArgumentException _) {
      throw new BadValue("is not an encoding, such as UTF-8 or windows-1252");
    }
  }

  /** How a file of this feed is read. */
  public FileOptions options(@Nullable String sentBy) {
    Map<String, String> attributes = new TreeMap<>(requireNonNull(defaults));
    if (decimalMark != null) {
      attributes.put(RootAttributes.DECIMAL_MARK, decimalMark);
    }
    if (dateOrder != null) {
      attributes.put(RootAttributes.DATE_ORDER, dateOrder);
    }
    var layout =
        new FileOptions.Layout(
            requireNonNull(columns), encoding, requireNonNull(skipValues), sheet);
    return FileOptions.of(name, sentBy, layout, attributes);
  }
}
