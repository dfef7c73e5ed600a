package com.example.refill;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tallyhouse.api.Stock;

/** One organization's stock on hand, with one supply for each item of a ship node. */
final class StockInMemory implements Stock {
  private final Map<String, TreeMap<String, Long>> nodes = new HashMap<>();

  StockInMemory add(String shipNode, String itemId, long quantity) {
    node(shipNode).merge(itemId, quantity, Long::sum);
    return this;
  }

  long of(String shipNode, String itemId) {
    return node(shipNode).getOrDefault(itemId, 0L);
  }

  private TreeMap<String, Long> node(String name) {
    return nodes.computeIfAbsent(name, _ -> new TreeMap<>());
  }

  @Override
  public List<String> itemIds(String shipNode, String after, int limit) {
    return node(shipNode).tailMap(after == null ? "" : after, false).keySet().stream()
        .limit(limit)
        .toList();
  }

  @Override
  public List<Stock.Supply> supplies(String shipNode, String itemId) {
    BigDecimal quantity = BigDecimal.valueOf(of(shipNode, itemId));
    return List.of(new Stock.Supply("ACME", "ONHAND", "EACH", quantity, Map.of()));
  }

  @Override
  public void adjust(List<Map<String, String>> adjustments) {
    adjustments.forEach(each ->
        add(each.get("ShipNode"), each.get("ItemID"), Long.parseLong(each.get("Quantity"))));
  }
}
