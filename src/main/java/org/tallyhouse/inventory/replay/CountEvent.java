package org.tallyhouse.inventory.replay;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.replay.item.ItemStock;
import org.tallyhouse.inventory.replay.item.Move;
import org.tallyhouse.inventory.stock.supply.Supply;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.inventory.stock.timerule.AppliedCount;
import org.tallyhouse.inventory.stock.timerule.CountTime;
import org.tallyhouse.inventory.stock.timerule.Coverage;

/**
 * A load in an item's timeline. What it listed for the item is not stored, since that would be a
 * write for every unchanged supply. It is read off the stock instead, as that was just after it.
 */
final class CountEvent extends Event {
  private final AppliedCount count;
  private final Coverage coverage;
  private @Nullable Map<SupplyKey, Supply> listed;

  CountEvent(AppliedCount count, Coverage coverage) {
    this.count = count;
    this.coverage = coverage;
  }

  @Override
  CountTime time() {
    return count.time();
  }

  @Override
  long sourceId() {
    return count.loadId();
  }

  @Override
  void undo(ItemStock stock) {
    if (listed == null) {
      listed = new HashMap<>();
      for (Supply supply : stock.supplies()) {
        SupplyKey key = supply.key();
        if (count.hasInScope(key) || coverage.listsOutOfScope(count, key)) {
          listed.put(key, new Supply(key, supply.quantity(), supply.availability()));
        }
      }
    }
    super.undo(stock);
  }

  /** Takes over what a sync has found the load to say of the item. The event must be undone. */
  void correct(List<Difference> planned) {
    Map<SupplyKey, Supply> supplies = requireNonNull(listed);
    if (planned.stream().anyMatch(difference -> difference.kind() == Difference.Kind.WHOLE_ITEM)) {
      supplies.clear();
    }
    for (Difference difference : planned) {
      SupplyKey key = difference.key();
      if (difference.listed()) {
        supplies.put(key, new Supply(key, difference.counted(), difference.availability()));
      } else {
        supplies.remove(key);
      }
    }
  }

  /** What the load lists for a supply, or null. */
  @Nullable Supply listed(SupplyKey key) {
    return requireNonNull(listed).get(key);
  }

  @Override
  List<Move> applyTo(ItemStock stock) {
    stock.count(requireNonNull(listed).values(), key -> coverage.covers(count, key));
    return stock.takeMoves();
  }
}
