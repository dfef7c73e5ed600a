package org.tallyhouse.inventory.agent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Role;
import org.tallyhouse.agents.AgentService;
import org.tallyhouse.api.Stock;
import org.tallyhouse.inventory.adjust.Adjustment;
import org.tallyhouse.inventory.adjust.Adjustments;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.store.SupplyTable;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyField;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.memory.Allowance;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.memory.Reservation;
import org.tallyhouse.platform.values.Text;

/** Offers agents the stock. Their adjustments are booked under the name of their criteria. */
@Service
public final class AgentStock implements AgentService<Stock> {
  private static final int LONGEST_NAME = 90;

  /** A supply with the map of its attributes. */
  private static final int SUPPLY_BYTES = 700;

  /** An agent waits for memory inside its transaction, so it does not wait for long. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Adjustments adjustments;
  private final MemoryBudget budget;

  @Inject
  public AgentStock(Adjustments adjustments, MemoryBudget budget) {
    this.budget = budget;
    this.adjustments = adjustments;
  }

  @Override
  public Class<Stock> type() {
    return Stock.class;
  }

  @Override
  public Stock open(Transaction tx, String criteriaId) {
    // The agent may hold what it has read until its transaction ends.
    Reservation memory = tx.memory(() -> new Reservation(budget, "agents", PATIENCE));
    return new Stock() {
      @Override
      public List<String> itemIds(String shipNode, @Nullable String after, int limit) {
        SupplyTable.Position past =
            new SupplyTable.Position(requireNonNullElse(after, ""), Long.MAX_VALUE);
        return ShipNodeTable.find(tx, shipNode).stream()
            .flatMap(node -> SupplyTable.page(tx, node, null, false, past, limit).stream())
            .map(row -> row.position().itemId())
            .distinct()
            .toList();
      }

      @Override
      public List<Stock.Supply> supplies(String shipNode, String itemId) {
        return ShipNodeTable.find(tx, shipNode)
            .map(node ->
                Allowance.run(
                    budget.ownerLimit(),
                    memory::atLeast,
                    allowance -> read(tx, node, itemId, allowance)))
            .orElse(List.of());
      }

      @Override
      public void adjust(List<Map<String, String>> items) {
        String name = "(agent " + Text.plain(criteriaId, LONGEST_NAME) + ")";
        Caller agent = new Caller(name, Role.INTEGRATION, Set.of());
        adjustments.adjust(tx, agent, items.stream().map(Adjustment::of).toList(), memory::atLeast);
      }
    };
  }

  private static List<Stock.Supply> read(
      Transaction tx, ShipNode node, String itemId, Allowance memory) {
    List<Stock.Supply> supplies = new ArrayList<>();
    SupplyTable.forEachAt(
        tx,
        List.of(node.id()),
        List.of(itemId),
        (supply, _) -> {
          memory.spend(SUPPLY_BYTES + 2L * supply.key().bytes().length, itemId);
          supplies.add(view(supply));
        });
    return Collections.unmodifiableList(supplies);
  }

  static Stock.Supply view(Supply supply) {
    SupplyKey key = supply.key();
    Map<String, String> attributes = new LinkedHashMap<>();
    for (SupplyField field : SupplyField.ALL) {
      String value = key.get(field);
      if (value != null) {
        attributes.put(field.xmlName(), value);
      }
    }
    attributes.put("AvailabilityType", supply.availability());
    return new Stock.Supply(
        key.organization(),
        key.supplyType(),
        requireNonNull(key.get(SupplyField.UNIT_OF_MEASURE)),
        Quantities.decimal(supply.quantity()),
        Collections.unmodifiableMap(attributes));
  }
}
