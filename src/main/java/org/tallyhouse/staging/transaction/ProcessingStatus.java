package org.tallyhouse.staging.transaction;

import java.util.Locale;
import org.tallyhouse.platform.Exported;

/** The state of a staging transaction. */
@Exported
public enum ProcessingStatus {
  OPEN,
  COMMITTED,
  PROCESSING,
  /** Imported, even if some rows failed. */
  PROCESSED,
  ABORTED,
  EXPIRED,
  /** Committed, and then stopped by an operator. */
  FAILED;

  /** The name that users see. */
  public String label() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
  }

  public boolean isImporting() {
    return this == COMMITTED || this == PROCESSING;
  }

  public boolean isFinished() {
    return this != OPEN && !isImporting();
  }
}
