package org.tallyhouse.staging.entities;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.tallyhouse.inventory.intake.receive.ServiceLoads;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.schema.Row;
import org.tallyhouse.platform.schema.RowResult;

/** The first pass over supply rows, which makes one partial stock load for each ship node. */
final class SupplyHandover implements ImportPass {
  private static final RowResult INCOMPLETE =
      RowResult.failed(
          "Another row of this item was rejected, and importing this one could set that supply to zero. Send all of the item's rows again.");

  private final ServiceLoads serviceLoads;
  private final Cache<String, IncompleteItems> incompleteItems =
      Caffeine.newBuilder().maximumSize(32).softValues().build();

  SupplyHandover(ServiceLoads serviceLoads) {
    this.serviceLoads = serviceLoads;
  }

  @Override
  public List<RowResult> apply(Transaction tx, ImportContext context, List<Row> rows) {
    Map<String, List<Supply>> byNode = new TreeMap<>();
    IncompleteItems incomplete =
        incompleteItems.get(context.guid(), _ -> IncompleteItems.of(tx, context));
    List<RowResult> results = new ArrayList<>();
    Map<String, Optional<String>> refusals = new HashMap<>();
    for (Row row : rows) {
      Optional<String> refusal =
          refusals.computeIfAbsent(
              row.text(SupplyRows.SHIP_NODE), node -> serviceLoads.refuses(tx, node));
      if (refusal.isPresent()) {
        results.add(RowResult.failed(refusal.get()));
      } else if (incomplete.hasItemOf(row)) {
        results.add(INCOMPLETE);
      } else {
        results.add(RowResult.PENDING);
        byNode
            .computeIfAbsent(row.text(SupplyRows.SHIP_NODE), _ -> new ArrayList<>())
            .add(SupplyRows.supply(row));
      }
    }
    Map<String, NodeLoad> loads = NodeLoadTable.of(tx, context.transactionId());
    byNode.forEach((node, supplies) -> {
      NodeLoad first = new NodeLoad(node, "STG-" + context.guid() + "-" + (loads.size() + 1), 0);
      NodeLoad load = loads.getOrDefault(node, first).withOneMoreMessage();
      NodeLoadTable.save(tx, context.transactionId(), load);
      loads.put(node, load);
      tx.withOwnEntities(
          () -> serviceLoads.stage(tx, load.group(context), load.messages(), supplies));
    });
    return results;
  }

  @Override
  public void end(Transaction tx, ImportContext context) {
    incompleteItems.invalidate(context.guid());
    for (NodeLoad load : NodeLoadTable.of(tx, context.transactionId()).values()) {
      tx.withOwnEntities(() -> serviceLoads.end(tx, load.group(context), load.messages()));
    }
  }
}
