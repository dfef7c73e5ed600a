package org.tallyhouse.inventory.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.attributes.Reasons;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Flags;
import org.tallyhouse.platform.values.Text;

/**
 * What a file or message says of its load. Whatever it leaves out is null.
 *
 * <p>The names of the components are part of a stored digest, and must not change.
 */
public record Header(
    @Nullable String shipNode,
    @Nullable Boolean apply,
    @Nullable Boolean complete,
    @Nullable Boolean completeItems,
    @Nullable Boolean validateItems,
    @Nullable String organizations,
    @Nullable String supplyTypes,
    @Nullable String reasonCode,
    @Nullable String reasonText,
    Dates.@Nullable Written snapshotTime,
    Dates.@Nullable Written publishedTime) {

  public static final String GROUP_ID = "YantraMessageGroupID";
  public static final String SEQUENCE = "MessageSequence";
  public static final String COUNT = "MessageCount";
  public static final String SHIP_NODE = "ShipNode";
  public static final String APPLY = "ApplyDifferences";
  public static final String SNAPSHOT_TIME = "SnapshotTime";
  public static final String PUBLISHED_TIME = "PublishedTime";
  public static final String COMPLETE_ITEMS = "CompleteItems";
  public static final String COMPLETE = "CompleteInventoryFlag";
  static final String ORGANIZATIONS = "InventoryOrganizationCodes";
  static final String SUPPLY_TYPES = "SupplyTypes";
  public static final String VALIDATE_ITEMS = "ValidateItems";
  public static final String REASON_CODE = "ReasonCode";
  public static final String REASON_TEXT = "ReasonText";
  public static final Header NONE = of(null);

  /** The names of the {@link #attributes}, in their order. */
  public static final List<String> NAMES = List.copyOf(NONE.attributes().keySet());

  public static Header read(Attributes given, boolean needsShipNode) {
    return new Header(
        needsShipNode
            ? given.require(SHIP_NODE, ShipNode::parseName)
            : given.get(SHIP_NODE, ShipNode::parseName),
        given.get(APPLY, Flags::parse),
        given.get(COMPLETE, Flags::parse),
        given.get(COMPLETE_ITEMS, Flags::parse),
        given.get(VALIDATE_ITEMS, Flags::parse),
        given.get(ORGANIZATIONS, text -> Scope.parseList(SupplyField.ORGANIZATION, text)),
        given.get(SUPPLY_TYPES, text -> Scope.parseList(SupplyField.SUPPLY_TYPE, text)),
        given.get(REASON_CODE, Reasons::code),
        given.get(REASON_TEXT, Reasons::text),
        given.get(SNAPSHOT_TIME, Dates::dateTime),
        given.get(PUBLISHED_TIME, Dates::written));
  }

  /** A header that names a ship node and nothing else. */
  public static Header of(@Nullable String shipNode) {
    return new Header(shipNode, null, null, null, null, null, null, null, null, null, null);
  }

  /**
   * The attributes that {@link #read} would make this header of. One that it leaves out is null.
   */
  public Map<String, @Nullable String> attributes() {
    Map<String, @Nullable String> attributes = new LinkedHashMap<>();
    attributes.put(SHIP_NODE, shipNode);
    attributes.put(APPLY, text(apply));
    attributes.put(COMPLETE, text(complete));
    attributes.put(COMPLETE_ITEMS, text(completeItems));
    attributes.put(VALIDATE_ITEMS, text(validateItems));
    attributes.put(ORGANIZATIONS, organizations);
    attributes.put(SUPPLY_TYPES, supplyTypes);
    attributes.put(REASON_CODE, reasonCode);
    attributes.put(REASON_TEXT, reasonText);
    attributes.put(SNAPSHOT_TIME, text(snapshotTime));
    attributes.put(PUBLISHED_TIME, text(publishedTime));
    return attributes;
  }

  /** A value as a sender would write it. */
  static @Nullable String text(@Nullable Object value) {
    return value instanceof Boolean flag ? (flag ? "Y" : "N") : Objects.toString(value, null);
  }

  public static String parseGroupId(String text) {
    return Text.identifier(text, 100);
  }
}
