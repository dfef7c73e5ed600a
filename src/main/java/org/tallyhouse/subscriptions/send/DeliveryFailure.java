package org.tallyhouse.subscriptions.send;

import static java.util.Objects.requireNonNull;

/** Why a receiver has not taken an event. The message holds nothing that the receiver wrote. */
public final class DeliveryFailure extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean isTooLarge;

  public DeliveryFailure(String sentence) {
    this(sentence, false);
  }

  DeliveryFailure(String sentence, boolean isTooLarge) {
    super(sentence);
    this.isTooLarge = isTooLarge;
  }

  public String sentence() {
    return requireNonNull(getMessage());
  }

  /** Whether the receiver would take a smaller event. */
  public boolean isTooLarge() {
    return isTooLarge;
  }
}
