package org.tallyhouse.agents;

/** The reason why an agent's call was given up, in a sentence for the operator. */
public final class Overdue extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Overdue(String message) {
    super(message);
  }
}
