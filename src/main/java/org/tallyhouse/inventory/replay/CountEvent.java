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
 * A load in an item's timeline.
 *
 * <p>What the load listed for the item is not stored, because that would cost a write for every
 * unchanged supply. It need not be: once all later events are undone, the item's stock is what the
 * load listed. So {@link #undo} reads it from there.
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

  /**
   * Corrects what the load lists for the item by the differences that its sync has planned. The
   * event must have been undone first.
   */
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
