package org.tallyhouse.inventory;

import static org.tallyhouse.inventory.stock.supply.SupplyField.ITEM_ID;
import static org.tallyhouse.inventory.stock.supply.SupplyField.ORGANIZATION;

import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.tallyhouse.inventory.stock.supply.SupplyField;

/** A count or an adjustment of one ship node, as {@link StockModel} replays it. */
public sealed interface StockEvent {
  Instant time();

  /**
   * A load that is applied.
   *
   * @param items the supplies that it lists for each item, which may be none
   * @param organization the only one in its scope, or empty for all
   * @param supplyType the only one in its scope, or empty for all
   */
  record Count(
      Instant time,
      Map<Item, Map<Fields, Integer>> items,
      Extent extent,
      String organization,
      String supplyType)
      implements StockEvent {}

  /** A change, or an ABSOLUTE. */
  record Adjustment(Instant time, Item item, Fields given, int quantity, boolean absolute)
      implements StockEvent {}

  /** What a load covers besides what it lists. */
  enum Extent {
    PARTIAL,
    COMPLETE_ITEMS,
    COMPLETE
  }

  /** An item of one organization. */
  record Item(String organization, String id) {
    /** Names one of its supplies by all of its attributes. */
    public String label(Fields supply) {
      return label(supply.with(ITEM_ID, id).with(ORGANIZATION, organization)::get);
    }

    /** The same name for a supply that the product reports. */
    public static String label(Function<SupplyField, String> values) {
      return SupplyField.ALL.stream()
          .map(values)
          .collect(Collectors.joining("/"))
          .replaceAll("/+$", "");
    }
  }

  /** Attributes of a supply as a sender writes them. An empty value is a blank attribute. */
  record Fields(Map<SupplyField, String> values) {
    public static final Fields NONE = new Fields(Map.of());

    public String get(SupplyField field) {
      return values.getOrDefault(field, "");
    }

    public boolean has(SupplyField field) {
      return !get(field).isEmpty();
    }

    public boolean isBlank(SupplyField field) {
      return "".equals(values.get(field));
    }

    public Fields with(SupplyField field, String value) {
      Map<SupplyField, String> more = new EnumMap<>(SupplyField.class);
      more.putAll(values);
      more.put(field, value);
      return new Fields(more);
    }

    public Fields without(Set<SupplyField> fields) {
      Map<SupplyField, String> fewer = new EnumMap<>(SupplyField.class);
      fewer.putAll(values);
      fewer.keySet().removeAll(fields);
      return new Fields(fewer);
    }

    public String xml() {
      return values.entrySet().stream()
          .map(value -> "%s='%s'".formatted(value.getKey().xmlName(), value.getValue()))
          .collect(Collectors.joining(" "));
    }

    @Override
    public String toString() {
      return "<" + xml() + ">";
    }
  }
}
