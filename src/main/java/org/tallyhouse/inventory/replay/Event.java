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

  /**
   * Identifies the event in the {@link EffectTable}: a load's id, or an adjustment's booking time
   * negated, so that the two cannot clash.
   */
  abstract long sourceId();

  /** Applies it to the stock as it was just before, and returns what that did. */
  abstract List<Move> applyTo(ItemStock stock);

  /** Undoes the event. The stock must be as it was just after it. */
  void undo(ItemStock stock) {
    stock.undo(moves);
  }

  List<Move> moves() {
    return moves;
  }

  /** Sets the event's effect as it is stored. */
  void setStoredMoves(List<Move> stored) {
    moves = stored;
    unsaved = false;
  }

  /** Sets the event's effect as a replay has found it, which has yet to be stored. */
  void setMoves(List<Move> replayed) {
    moves = replayed;
    unsaved = true;
  }

  boolean isUnsaved() {
    return unsaved;
  }
}
