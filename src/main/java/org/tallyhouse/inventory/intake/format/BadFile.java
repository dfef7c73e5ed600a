package org.tallyhouse.inventory.intake.format;

import org.tallyhouse.platform.Problem;

/** A file that cannot be read to its end. Its load fails, and none of it becomes stock. */
public final class BadFile extends Exception {
  private static final long serialVersionUID = 1;

  public BadFile(String cause) {
    this(Problem.of(cause));
  }

  /** Takes a problem, whose line is named in the message unless its cause does that already. */
  public BadFile(Problem problem) {
    super(problem.causeWithLine());
  }
}
