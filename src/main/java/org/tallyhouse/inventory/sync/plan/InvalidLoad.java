package org.tallyhouse.inventory.sync.plan;

/** Says why a load can never be applied. It is thrown before the load has changed any stock. */
public final class InvalidLoad extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InvalidLoad(String reason) {
    super(reason);
  }
}
