package org.tallyhouse.staging.entities;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tallyhouse.inventory.Supply;
import org.tallyhouse.inventory.feed.ServiceLoads;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowResult;

/** Hands supplies to the inventory, as one partial load for each ship node. */
record SupplyHandover(ServiceLoads serviceLoads) implements Pass {
  @Override
  public List<RowResult> apply(Transaction tx, Origin origin, List<Row> rows) {
    Map<String, List<Supply>> byNode = new TreeMap<>();
    for (Row row : rows) {
      byNode
          .computeIfAbsent(row.text(SupplyRows.SHIP_NODE), node -> new ArrayList<>())
          .add(SupplyRows.supply(row));
    }
    Map<String, NodeLoad> loads = NodeLoad.of(tx, origin);
    byNode.forEach(
        (node, supplies) -> {
          NodeLoad first = new NodeLoad(node, "STG-" + origin.guid() + "-" + (loads.size() + 1), 0);
          NodeLoad load = loads.getOrDefault(node, first).addMessage(tx, origin);
          loads.put(node, load);
          serviceLoads.stage(tx, load.group(origin), load.messages(), supplies);
        });
    return Collections.nCopies(rows.size(), RowResult.PENDING);
  }

  @Override
  public void end(Transaction tx, Origin origin) {
    for (NodeLoad load : NodeLoad.of(tx, origin).values()) {
      serviceLoads.end(tx, load.group(origin), load.messages());
    }
  }
}
