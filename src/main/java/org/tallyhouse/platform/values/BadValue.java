package org.tallyhouse.platform.values;

/**
 * Says that a text is not a valid value. The message is the rest of a sentence that begins with
 * that text, such as "is not a date".
 */
public final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean isAmbiguous;

  public BadValue(String predicate) {
    this(predicate, false);
  }

  private BadValue(String predicate, boolean isAmbiguous) {
    super(predicate, null, false, false);
    this.isAmbiguous = isAmbiguous;
  }

  /** For a text that has two readings. */
  public static BadValue ambiguous(String predicate) {
    return new BadValue(predicate, true);
  }

  /** This with a further remedy, if its text has two readings. */
  public BadValue orSettleBy(String remedy) {
    return isAmbiguous ? new BadValue(getMessage() + ", or " + remedy) : this;
  }
}
