package org.tallyhouse.inventory.availability;

import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;

/** An item of one organization in one unit. Only supplies that share these can be added up. */
public record ItemUnit(String itemId, String organization, String unitOfMeasure) {
  public static ItemUnit of(SupplyKey key) {
    return new ItemUnit(key.itemId(), key.organization(), key.text(SupplyField.UNIT_OF_MEASURE));
  }
}
