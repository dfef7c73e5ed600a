package org.tallyhouse.inventory.adjust;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.attributes.Reasons;
import org.tallyhouse.inventory.stock.attributes.Tags;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyPattern;
import org.tallyhouse.inventory.stock.timerule.Booking;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Flags;
import org.tallyhouse.platform.values.Text;

/**
 * An adjustment as it was sent.
 *
 * @param adjustedAt null for now
 * @param sharesId whether its AdjustmentID stood on {@code <Items>}, and so names all of their
 *     lines
 * @param onlyIfAvailable whether its request is refused if it takes more than is available
 */
@Exported
public record Adjustment(
    String shipNode,
    Booking.Kind kind,
    SupplyPattern pattern,
    long quantity,
    @Nullable String availability,
    Dates.@Nullable Written adjustedAt,
    @Nullable String adjustmentId,
    boolean sharesId,
    @Nullable String reasonCode,
    @Nullable String reasonText,
    boolean onlyIfAvailable) {
  static final String ID = "AdjustmentID";

  /**
   * Reads an adjustment from attributes under their XML names, or refuses with all its problems.
   */
  public static Adjustment of(Map<String, String> attributes) {
    List<Problem> problems = new ArrayList<>();
    Attributes given = new Attributes(problems);
    attributes.forEach(given::add);
    Adjustment adjustment = read(given, false);
    given
        .unread()
        .forEach(name -> problems.add(Problem.of(name + " is no attribute of an adjustment.")));
    if (adjustment == null || !problems.isEmpty()) {
      throw Refusal.invalid(problems);
    }
    return adjustment;
  }

  /**
   * Reads an adjustment. If the attributes have recorded a problem, the result must not be used.
   */
  static @Nullable Adjustment read(Attributes given, boolean sharesId) {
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
    Booking.Kind kind =
        requireNonNullElse(
            given.get("AdjustmentType", text -> Text.oneOf(Booking.Kind.class, text)),
            Booking.Kind.ADJUSTMENT);
    String availability = given.get("AvailabilityType", Supply::availability);
    Adjustment adjustment =
        new Adjustment(
            requireNonNullElse(shipNode, ""),
            kind,
            SupplyPattern.of(fields),
            requireNonNullElse(quantity, 0L),
            availability,
            given.get("AdjustedAt", Dates::dateTime),
            given.get(ID, text -> Text.identifier(text, 100)),
            sharesId,
            given.get("ReasonCode", Reasons::code),
            given.get("ReasonText", Reasons::text),
            isConditional(given, kind, availability));
    return shipNode == null || quantity == null ? null : adjustment;
  }

  /** A misspelling is refused, since the sale would otherwise be booked whatever there is. */
  private static boolean isConditional(
      Attributes given, Booking.Kind kind, @Nullable String availability) {
    Boolean isConditional =
        given.get("OnlyIfAvailable", text -> condition(kind, availability, text));
    for (String name : given.unread()) {
      if (name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "").startsWith("onlyif")) {
        given.get(
            name,
            _ -> {
              throw new BadValue("is not known; write OnlyIfAvailable");
            });
      }
    }
    return Boolean.TRUE.equals(isConditional);
  }

  private static boolean condition(Booking.Kind kind, @Nullable String availability, String text) {
    boolean isConditional = Flags.parse(text);
    if (isConditional && kind == Booking.Kind.ABSOLUTE) {
      throw new BadValue("is only for a change, and an ABSOLUTE is a count");
    }
    if (isConditional && Supply.INFINITE.equals(availability)) {
      throw new BadValue("cannot go with an AvailabilityType that would make the supply INFINITE");
    }
    return isConditional;
  }

  /** Whether this is granted only if the stock has what it takes. */
  boolean isConditionalRemoval() {
    return onlyIfAvailable && quantity < 0;
  }

  /** How many attributes it names that narrow the stock on hand, such as a class or a lot. */
  long narrowingAttributes() {
    return EnumSet.range(SupplyField.PRODUCT_CLASS, SupplyField.REVISION_NO).stream()
        .filter(field -> pattern.key().get(field) != null)
        .count();
  }

  /**
   * A copy that matches only the supply with exactly the given attributes, so that one which is
   * left out means "none".
   */
  public Adjustment exactly() {
    return new Adjustment(
        shipNode,
        kind,
        SupplyPattern.exactly(pattern.key()),
        quantity,
        availability,
        adjustedAt,
        adjustmentId,
        sharesId,
        reasonCode,
        reasonText,
        onlyIfAvailable);
  }

  String itemId() {
    return pattern.key().itemId();
  }

  /** This adjustment as the ledger stores it. */
  Booking.Sent sentBy(Caller caller, Instant countsAt) {
    return new Booking.Sent(
        countsAt,
        kind,
        pattern,
        quantity,
        availability,
        caller.senderName(),
        reasonCode,
        reasonText,
        adjustmentId,
        adjustmentId == null ? null : digest());
  }

  /**
   * Whether this is a retry of a booked adjustment. A retry is either unchanged, or carries as
   * AdjustedAt the time that the first reply gave, as senders are to do after a restore.
   */
  boolean repeats(Booking.Sent booked) {
    if (digest().equals(booked.digest())) {
      return true;
    }
    boolean hasBookedTime =
        adjustedAt != null
            && adjustedAt.offset() != null
            && adjustedAt.at(ZoneOffset.UTC).equals(booked.adjustedAt());
    return hasBookedTime
        && (digest(null).equals(booked.digest())
            || (kind == booked.kind()
                && quantity == booked.given()
                && pattern.equals(booked.pattern())));
  }

  /** A hash of what was sent, which is the same however its values were spelled. */
  String digest() {
    return digest(adjustedAt);
  }

  private String digest(Dates.@Nullable Written written) {
    Object time =
        written == null || written.offset() == null ? written : written.at(ZoneOffset.UTC);
    return DigestUtils.sha256Hex(
        Stream.of(kind, pattern.key(), quantity, availability, time, reasonCode, reasonText)
            .map(String::valueOf)
            .collect(Collectors.joining("\n")));
  }
}
