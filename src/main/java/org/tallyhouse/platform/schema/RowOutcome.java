package org.tallyhouse.platform.schema;

/** What became of a row that was sent. */
public enum RowOutcome {
  /** Saved, and not yet imported. */
  PENDING("Pending"),
  CREATED("Created"),
  UPDATED("Updated"),
  /** Imported, with nothing to change. */
  UNCHANGED("Unchanged"),
  /** Refused when it was sent. */
  REJECTED("Rejected"),
  /** Refused by the import. */
  FAILED("Failed"),
  /** Saved in a transaction that ended without importing it. */
  DISCARDED("Discarded");

  private final String label;

  RowOutcome(String label) {
    this.label = label;
  }

  /** The name that users see. */
  public String label() {
    return label;
  }

  public boolean isError() {
    return this == REJECTED || this == FAILED;
  }
}
