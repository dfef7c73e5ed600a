package com.example.refill;

import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.Collectors;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Stock;

/** Sums an item's pieces on hand over all its lots. */
final class OnHand {
  private OnHand() {}

  static Map<String, BigDecimal> byOrganization(AgentContext context, String node, String itemId) {
    return context.service(Stock.class).supplies(node, itemId).stream()
        .filter(supply -> supply.supplyType().equals("ONHAND"))
        .filter(supply -> supply.unitOfMeasure().equals("EACH"))
        .collect(
            Collectors.toMap(Stock.Supply::organization, Stock.Supply::quantity, BigDecimal::add));
  }
}
