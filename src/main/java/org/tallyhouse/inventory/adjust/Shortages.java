package org.tallyhouse.inventory.adjust;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tallyhouse.inventory.availability.AvailabilityRule;
import org.tallyhouse.inventory.availability.ItemUnit;
import org.tallyhouse.inventory.availability.NodeAvailability;
import org.tallyhouse.inventory.stock.store.StockWriter;
import org.tallyhouse.inventory.stock.store.SupplyTable;
import org.tallyhouse.inventory.stock.supply.Quantities;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.Problem;

/**
 * Finds the removals with OnlyIfAvailable that have taken more than a ship node had available.
 *
 * <p>They are checked once they are booked, while the node is still locked, because only the
 * booking tells which unit, class and lots they mean. The caller then rolls them back.
 */
final class Shortages {
  /** A removal with OnlyIfAvailable, and what became of it. */
  record Removal(Adjustment sent, AdjustmentResult booked) {
    long asked() {
      return -sent.quantity();
    }

    /** A supply that it was booked on. All of them have the same type, unit and class. */
    SupplyKey supply() {
      return booked.rows().getFirst().key();
    }
  }

  private final StockWriter stock;
  private final AvailabilityRule rule;

  Shortages(StockWriter stock, AvailabilityRule rule) {
    this.stock = stock;
    this.rule = rule;
  }

  /** A problem for each item of which the removals ask for too much. */
  List<Problem> of(List<Removal> removals) {
    if (removals.isEmpty()) {
      return List.of();
    }
    Map<ItemUnit, NodeAvailability> left = new HashMap<>();
    SupplyTable.forEachOfItems(
        stock.tx(),
        stock.node(),
        removals.stream().map(removal -> removal.sent().itemId()).toList(),
        supply -> figuresOf(ItemUnit.of(supply.key()), left).add(supply, rule));

    Map<ItemUnit, List<Removal>> byItem = new LinkedHashMap<>();
    for (Removal removal : removals) {
      byItem.computeIfAbsent(ItemUnit.of(removal.supply()), _ -> new ArrayList<>()).add(removal);
    }
    List<Problem> problems = new ArrayList<>();
    byItem.forEach(
        (item, ofItem) -> check(item, ofItem, figuresOf(item, left)).ifPresent(problems::add));
    return List.copyOf(problems);
  }

  private NodeAvailability figuresOf(ItemUnit item, Map<ItemUnit, NodeAvailability> all) {
    return all.computeIfAbsent(item, _ -> new NodeAvailability(stock.node()));
  }

  private Optional<Problem> check(ItemUnit item, List<Removal> removals, NodeAvailability left) {
    long asked = removals.stream().mapToLong(Removal::asked).reduce(0, Math::addExact);
    if (!stock.node().sellable()) {
      return problem(item, asked, 0, " The ship node is not sellable.");
    }
    if (!removals.stream().allMatch(removal -> rule.isSellable(removal.supply()))) {
      return problem(item, asked, 0, " Only ONHAND stock of a sellable class counts.");
    }
    if (left.infinite()) {
      return Optional.empty();
    }

    long inAll = left.surplus() + asked;
    long asNamed = asked - removals.stream().mapToLong(Shortages::overdrawn).sum();
    if (asNamed < Math.min(asked, inAll)) {
      return problem(item, asked, asNamed, " The rest has other attributes than were named.");
    }
    return inAll < asked ? problem(item, asked, inAll, "") : Optional.empty();
  }

  /** By how much a removal that names a class, a lot or the like has taken those below zero. */
  private static long overdrawn(Removal removal) {
    if (removal.sent().narrowingAttributes() == 0) {
      return 0;
    }
    return removal
        .booked()
        .own()
        .mapToLong(row -> Math.max(0, Math.min(0, row.held()) - row.quantity()))
        .sum();
  }

  private Optional<Problem> problem(ItemUnit item, long asked, long there, String why) {
    String available = Quantities.text(Math.max(0, there));
    String cause =
        "Item %s at %s: asked for %s %s, with %s available.%s"
            .formatted(
                item.itemId(),
                stock.node().name(),
                Quantities.text(asked),
                item.unitOfMeasure(),
                available,
                why);
    return Optional.of(new Problem(item.itemId(), "Available", available, cause, null));
  }
}
