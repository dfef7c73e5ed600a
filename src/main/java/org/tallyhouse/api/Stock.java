package org.tallyhouse.api;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and adjusts stock in an agent's transaction. Get it from {@link AgentContext#service}. */
public interface Stock {
  /**
   * One supply of an item.
   *
   * @param attributes all that it has, by their XML names, such as LotNumber and AvailabilityType
   */
  record Supply(
      String organization,
      String supplyType,
      String unitOfMeasure,
      BigDecimal quantity,
      Map<String, String> attributes) {}

  /**
   * The next items that have supplies at a ship node, in order. A short list does not mean the end;
   * only an empty one does.
   *
   * @param after the last item seen, or null to begin
   */
  List<String> itemIds(String shipNode, @Nullable String after, int limit);

  /** An item's supplies at a ship node; none if either is unknown. */
  List<Supply> supplies(String shipNode, String itemId);

  /**
   * Books adjustments as POST /api/inventory/adjustments does, and throws with the reason if one is
   * refused. None of them is then booked, and the job may go on. Other writers of their ship nodes
   * wait until the transaction ends, so do slow work first: see {@link Criterion#NODE_LOCK_LIMIT}.
   *
   * @param adjustments the attributes of each {@code <Item>}: ShipNode, OrganizationCode, ItemID,
   *     Quantity and any others
   */
  void adjust(List<Map<String, String>> adjustments);
}
