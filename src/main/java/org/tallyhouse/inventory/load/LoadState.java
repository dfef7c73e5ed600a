package org.tallyhouse.inventory.load;

import org.tallyhouse.platform.Exported;

/** Where a load stands. {@link LoadLifecycle} says which state can follow which. */
@Exported
public enum LoadState {
  /** Its EOF, or a message before it, has not come yet. */
  RECEIVING,
  /** Its EOF is parked until an operator has settled its errors. */
  WAITING,
  /**
   * It is being compared with the stock or applied, or waits for an earlier load of its ship node.
   */
  SYNCING,
  /** Its differences are known, and it did not ask to be applied. */
  REPORTED,
  /** It looks wrong, and changes nothing unless an operator applies it. */
  HELD,
  APPLIED,
  /** A newer count covers all of it. */
  SUPERSEDED,
  FAILED,
  CANCELLED;

  /** Whether it still takes messages. */
  public boolean isOpen() {
    return this == RECEIVING || this == WAITING;
  }

  /** Whether it waits for an operator to apply or cancel it. */
  public boolean isUndecided() {
    return this == REPORTED || this == HELD;
  }

  /** Whether it ended without counting for anything, so that a file may use its group id again. */
  public boolean isVoid() {
    return this == FAILED || this == CANCELLED;
  }

  public boolean isFinal() {
    return this == APPLIED || this == SUPERSEDED || isVoid();
  }
}
