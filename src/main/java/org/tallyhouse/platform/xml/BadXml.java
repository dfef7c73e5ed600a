package org.tallyhouse.platform.xml;

import static java.util.Objects.requireNonNull;

import org.tallyhouse.platform.Problem;

/** XML that cannot be read, with a message for its sender. */
public final class BadXml extends Exception {
  private static final long serialVersionUID = 1;

  private final int line;
  private final boolean endsShort;

  public BadXml(String message, int line) {
    this(message, line, false);
  }

  BadXml(String message, int line, boolean endsShort) {
    super(message);
    this.line = line;
    this.endsShort = endsShort;
  }

  /** Whether nothing was wrong but that the input ended, so that more bytes could mend it. */
  public boolean endsShort() {
    return endsShort;
  }

  public Problem problem() {
    return new Problem(null, null, null, requireNonNull(getMessage()), line);
  }
}
