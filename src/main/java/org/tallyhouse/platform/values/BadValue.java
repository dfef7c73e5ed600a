package org.tallyhouse.platform.values;

/** A text that is not the value asked for. The message goes on from that text: "is not a date". */
public final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadValue(String predicate) {
    super(predicate, null, false, false);
  }
}
