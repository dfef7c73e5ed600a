package org.tallyhouse.inventory.replay.item;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/**
 * The order in which an adjustment uses the supplies that it matches: the oldest first. An instance
 * remembers the ranks that it has worked out.
 */
final class LotOrder {
  private static final List<SupplyField> DATES =
      List.of(SupplyField.MANUFACTURING_DATE, SupplyField.SHIP_BY_DATE, SupplyField.ETA);
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final String AFTER_ANY_DATE = "~";

  private final Map<SupplyKey, String> ranks = new HashMap<>();

  private final Comparator<SupplyKey> order =
      Comparator.comparing((SupplyKey key) -> ranks.computeIfAbsent(key, LotOrder::rank))
          .thenComparing(Comparator.naturalOrder());

  Comparator<SupplyKey> oldestFirst() {
    return order;
  }

  /** Stock that is set aside for a segment comes last, however old it is. */
  private static String rank(SupplyKey key) {
    StringJoiner rank = new StringJoiner("\0");
    rank.add(key.get(SupplyField.SEGMENT) == null ? "0" : "1");
    DATES.forEach(date -> rank.add(requireNonNullElse(key.get(date), AFTER_ANY_DATE)));
    rank.add(byValue(key.text(SupplyField.LOT_NUMBER)));
    rank.add(byValue(key.text(SupplyField.BATCH_NO)));
    return rank.toString();
  }

  /** Puts each number's length before it, so that L9 sorts before L10. */
  private static String byValue(String text) {
    return NUMBER
        .matcher(text)
        .replaceAll(number -> {
          String digits = number.group().replaceFirst("^0+", "");
          return (1000 + digits.length()) + digits;
        });
  }
}
