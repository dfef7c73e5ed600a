package org.tallyhouse.inventory.adjust;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.Attributes;
import org.tallyhouse.inventory.Booking;
import org.tallyhouse.inventory.Quantities;
import org.tallyhouse.inventory.Reasons;
import org.tallyhouse.inventory.ShipNode;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.SupplyField;
import org.tallyhouse.inventory.SupplyKey;
import org.tallyhouse.inventory.Tags;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Text;

/**
 * An adjustment as it was sent.
 *
 * @param fields the identifying attributes that were given; an empty value was given as blank
 * @param exact whether an attribute that has no value means none, and not any
 * @param adjustedAt null for now
 */
@Exported
public record Adjustment(
    String shipNode,
    Booking.Kind kind,
    Map<SupplyField, String> fields,
    boolean exact,
    long quantity,
    @Nullable String availability,
    Dates.@Nullable Written adjustedAt,
    @Nullable String adjustmentId,
    @Nullable String reasonCode,
    @Nullable String reasonText) {

  /**
   * Reads an adjustment from attributes under their XML names, or refuses with all its problems.
   */
  public static Adjustment of(Map<String, String> attributes) {
    List<Problem> problems = new ArrayList<>();
    Attributes given = new Attributes(problems);
    attributes.forEach(given::add);
    Adjustment adjustment = read(given);
    given
        .unread()
        .forEach(name -> problems.add(Problem.of(name + " is no attribute of an adjustment.")));
    if (adjustment == null || !problems.isEmpty()) {
      throw Refusal.invalid(problems);
    }
    return adjustment;
  }

  /** Reads an adjustment. It is only of use if the attributes found no problem. */
  static @Nullable Adjustment read(Attributes given) {
    Tags.readNumber(given);
    LoadFlags.refuseIn(given);
    Map<SupplyField, String> fields = new EnumMap<>(SupplyField.class);
    for (SupplyField field : SupplyField.ALL) {
      String name = field.xmlName();
      String value =
          field.isRequired() ? given.require(name, field::parse) : given.get(name, field::parse);
      if (given.has(name)) {
        fields.put(field, requireNonNullElse(value, ""));
      }
    }
    String shipNode = given.require("ShipNode", ShipNode::parseName);
    Long quantity = given.require("Quantity", Quantities::parse);
    Adjustment adjustment =
        new Adjustment(
            requireNonNullElse(shipNode, ""),
            requireNonNullElse(
                given.get("AdjustmentType", text -> Text.oneOf(Booking.Kind.class, text)),
                Booking.Kind.ADJUSTMENT),
            fields,
            false,
            requireNonNullElse(quantity, 0L),
            given.get("AvailabilityType", Supply::availability),
            given.get("AdjustedAt", Dates::dateTime),
            given.get("AdjustmentID", text -> Text.identifier(text, 100)),
            given.get("ReasonCode", Reasons::code),
            given.get("ReasonText", Reasons::text));
    return shipNode == null || quantity == null ? null : adjustment;
  }

  /** This adjustment for the one supply that has just the attributes given. */
  public Adjustment exactly() {
    return new Adjustment(
        shipNode,
        kind,
        fields,
        true,
        quantity,
        availability,
        adjustedAt,
        adjustmentId,
        reasonCode,
        reasonText);
  }

  String itemId() {
    return requireNonNull(fields.get(SupplyField.ITEM_ID));
  }

  /** The supply that this names if nothing was left out. */
  SupplyKey keyAsGiven() {
    @Nullable String[] values = new String[SupplyField.ALL.size()];
    fields.forEach((field, value) -> values[field.position()] = value);
    return SupplyKey.of(values);
  }

  /** A hash of what was sent, which is the same however its values were spelled. */
  String digest() {
    Object time =
        adjustedAt == null || adjustedAt.offset() == null
            ? adjustedAt
            : adjustedAt.at(ZoneOffset.UTC);
    return DigestUtils.sha256Hex(
        Stream.of(kind, keyAsGiven(), quantity, availability, time, reasonCode, reasonText)
            .map(String::valueOf)
            .collect(Collectors.joining("\n")));
  }
}
