package org.tallyhouse.inventory.availability;

import static java.util.Objects.requireNonNull;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.stock.node.ShipNode;
import org.tallyhouse.inventory.stock.node.ShipNodeTable;
import org.tallyhouse.inventory.stock.store.NodeQueues;
import org.tallyhouse.inventory.stock.store.SupplyTable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;

/** Answers what can be sold of a basket of items, from the stock as it stands. */
@Service
@Exported
public class Availability {
  public static final int MAX_ITEMS = 1000;

  /** The most pairs of an item and a ship node that one call may ask for. */
  private static final int MAX_PAIRS = 1_000_000;

  /** A large basket is read in several transactions, so that small ones get in between. */
  private static final int PAIRS_PER_TRANSACTION = 10_000;

  private static final int HEAP_PER_PAIR = 120;

  private static final Comparator<ItemUnit> UNIT_ORDER =
      Comparator.comparing(ItemUnit::organization).thenComparing(ItemUnit::unitOfMeasure);

  private final Database database;
  private final AvailabilityRule rule;
  private final NodeQueues readers = new NodeQueues();

  @Inject
  public Availability(Database database, AvailabilityRule rule) {
    this.database = database;
    this.rule = rule;
  }

  /**
   * The availability of some items, in their order.
   *
   * @param shipNodes the nodes to ask; empty for all that the caller may see
   * @param reserve is told how much heap the answer needs, before that is used
   */
  public List<ItemAvailability> of(
      Caller caller, Set<String> itemIds, Set<String> shipNodes, LongConsumer reserve) {
    if (itemIds.isEmpty()) {
      throw Refusal.invalid("Name at least one item.");
    }
    if (itemIds.size() > MAX_ITEMS) {
      throw new Refusal(Refusal.Kind.TOO_LARGE, "A call takes at most " + MAX_ITEMS + " items.");
    }
    Map<Integer, ShipNode> nodes = sellableNodes(caller.shipNodesToRead(shipNodes));
    long pairs = (long) itemIds.size() * nodes.size();
    if (pairs > MAX_PAIRS) {
      throw new Refusal(
          Refusal.Kind.TOO_LARGE,
          "Over %d ship nodes, a call takes at most %d items."
              .formatted(nodes.size(), MAX_PAIRS / nodes.size()));
    }
    reserve.accept(pairs * HEAP_PER_PAIR);

    List<String> items = List.copyOf(itemIds);
    List<ItemAvailability> answer = new ArrayList<>();
    int slice = PAIRS_PER_TRANSACTION / Math.max(1, nodes.size()) + 1;
    for (int from = 0; from < items.size(); from += slice) {
      List<String> some = items.subList(from, Math.min(items.size(), from + slice));
      answer.addAll(readers.read(database, null, tx -> read(tx, some, nodes)));
    }
    return answer;
  }

  private Map<Integer, ShipNode> sellableNodes(Set<String> names) {
    String only = names.size() == 1 ? names.iterator().next() : null;
    return database.get(tx -> ShipNodeTable.list(tx, only, "")).stream()
        .filter(node -> node.sellable() && (names.isEmpty() || names.contains(node.name())))
        .collect(Collectors.toMap(ShipNode::id, node -> node));
  }

  private List<ItemAvailability> read(
      Transaction tx, List<String> itemIds, Map<Integer, ShipNode> nodes) {
    Map<ItemUnit, Map<Integer, NodeAvailability>> sums = new HashMap<>();
    if (!nodes.isEmpty()) {
      SupplyTable.forEachAt(
          tx,
          List.copyOf(nodes.keySet()),
          itemIds,
          (supply, nodeId) ->
              sums.computeIfAbsent(ItemUnit.of(supply.key()), _ -> new HashMap<>())
                  .computeIfAbsent(
                      nodeId, id -> new NodeAvailability(requireNonNull(nodes.get(id))))
                  .add(supply, rule));
    }

    Map<String, List<ItemAvailability>> byItem =
        sums.entrySet().stream()
            .sorted(Map.Entry.comparingByKey(UNIT_ORDER))
            .map(sum -> describe(sum.getKey(), sum.getValue().values()))
            .collect(Collectors.groupingBy(ItemAvailability::itemId));
    return itemIds.stream()
        .flatMap(itemId ->
            byItem
                .getOrDefault(itemId, List.of(new ItemAvailability(itemId, null, null, List.of())))
                .stream())
        .toList();
  }

  private static ItemAvailability describe(ItemUnit item, Collection<NodeAvailability> nodes) {
    return new ItemAvailability(
        item.itemId(),
        item.organization(),
        item.unitOfMeasure(),
        nodes.stream().sorted(Comparator.comparing(NodeAvailability::shipNode)).toList());
  }
}
