package org.tallyhouse.inventory.replay;

import java.util.List;
import org.tallyhouse.inventory.replay.item.ItemStock;
import org.tallyhouse.inventory.replay.item.Move;
import org.tallyhouse.inventory.stock.timerule.CountTime;

/** A count or an adjustment in an item's {@link Timeline}, with what it did there. */
abstract sealed class Event permits CountEvent, AdjustmentEvent {

  private List<Move> moves = List.of();
  private boolean unsaved;

  abstract CountTime time();

  /** What names it in the {@link EffectTable}. */
  abstract long sourceId();

  /** Applies it to the stock as it was just before, and returns what that did. */
  abstract List<Move> applyTo(ItemStock stock);

  /** Takes it back from the stock as it was just after. */
  void undo(ItemStock stock) {
    stock.undo(moves);
  }

  List<Move> moves() {
    return moves;
  }

  /** Sets what the database says that it did. */
  void setStoredMoves(List<Move> stored) {
    moves = stored;
    unsaved = false;
  }

  /** Sets what it did in a replay, which has to be saved. */
  void setMoves(List<Move> replayed) {
    moves = replayed;
    unsaved = true;
  }

  boolean isUnsaved() {
    return unsaved;
  }
}
