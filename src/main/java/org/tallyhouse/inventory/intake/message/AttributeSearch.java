package org.tallyhouse.inventory.intake.message;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.XmlBody;

/**
 * Searches the text of a message for attributes, which works even if it is not well-formed XML. It
 * is used to learn which load and which items a broken message was about. Nothing found here
 * becomes stock.
 */
public final class AttributeSearch {
  private static final Pattern REFERENCE = Pattern.compile("&(#?\\w{1,8});");
  private static final Map<String, String> ENTITIES =
      Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'");

  private AttributeSearch() {}

  /** Every ItemID in a message, whether or not it is well-formed. */
  public static Set<String> itemIds(XmlBody body) {
    return values(body.text(), SupplyField.ITEM_ID.xmlName())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  static Stream<String> values(String text, String attribute) {
    String quoted = "(?:\"([^\"<]{0,2000})\"|'([^'<]{0,2000})'|[“”„]([^“”\"<]{0,2000})[“”\"])";
    return Pattern.compile("(?i)[\\s:]" + attribute + "\\s{0,99}=\\s{0,99}" + quoted)
        .matcher(text)
        .results()
        .map(match ->
            IntStream.rangeClosed(1, 3)
                .mapToObj(match::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(""))
        .map(value -> Text.trim(unescape(value.replaceAll("\\r\\n|[\\t\\r\\n]", " "))))
        .filter(value -> !value.isEmpty());
  }

  static boolean hasElement(String text, String name) {
    return Pattern.compile("(?i)<(\\w{1,99}:)?" + name + "[\\s/>]").matcher(text).find();
  }

  private static String unescape(String value) {
    return REFERENCE
        .matcher(value)
        .replaceAll(match -> Matcher.quoteReplacement(character(match.group(1), match.group())));
  }

  private static String character(String name, String reference) {
    try {
      if (name.startsWith("#")) {
        return Character.toString(
            name.startsWith("#x")
                ? Integer.parseInt(name.substring(2), 16)
                : Integer.parseInt(name.substring(1)));
      }
      return ENTITIES.getOrDefault(name, reference);
    } catch (IllegalArgumentException _) {
      return reference;
    }
  }
}
