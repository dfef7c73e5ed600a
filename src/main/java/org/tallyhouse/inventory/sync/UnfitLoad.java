package org.tallyhouse.inventory.sync;

/** A load that can never be applied. Thrown before it has changed anything, with its reason. */
final class UnfitLoad extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnfitLoad(String reason) {
    super(reason);
  }
}
