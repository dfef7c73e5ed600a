package org.tallyhouse.platform.values;

/**
 * Says that a text is not a valid value. The message is the rest of a sentence that begins with
 * that text, such as "is not a date".
 */
public final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadValue(String predicate) {
    super(predicate, null, false, false);
  }
}
