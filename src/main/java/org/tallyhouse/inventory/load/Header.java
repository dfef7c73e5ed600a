package org.tallyhouse.inventory.load;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.inventory.stock.attributes.Reasons;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.supply.Scope;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.platform.values.Dates;
import org.tallyhouse.platform.values.Flags;
import org.tallyhouse.platform.values.Text;

/** What a file or message says of its load. Whatever it leaves out is null. */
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

  public static final Header NONE = read(new Attributes(new ArrayList<>()), false);

  public static Header read(Attributes given, boolean needsShipNode) {
    return new Header(
        needsShipNode
            ? given.require(SHIP_NODE, ShipNode::parseName)
            : given.get(SHIP_NODE, ShipNode::parseName),
        given.get(APPLY, Flags::parse),
        given.get(COMPLETE, Flags::parse),
        given.get(COMPLETE_ITEMS, Flags::parse),
        given.get("ValidateItems", Flags::parse),
        given.get(ORGANIZATIONS, text -> Scope.parseList(SupplyField.ORGANIZATION, text)),
        given.get(SUPPLY_TYPES, text -> Scope.parseList(SupplyField.SUPPLY_TYPE, text)),
        given.get("ReasonCode", Reasons::code),
        given.get("ReasonText", Reasons::text),
        given.get(SNAPSHOT_TIME, Dates::dateTime),
        given.get(PUBLISHED_TIME, Dates::written));
  }

  public static String parseGroupId(String text) {
    return Text.identifier(text, 100);
  }
}
