package org.tallyhouse.inventory.sync.plan;

/** A load that can never be applied. Thrown before it has changed anything, with its reason. */
public final class InvalidLoad extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InvalidLoad(String reason) {
    super(reason);
  }
}
