package org.tallyhouse.agents.history;

import org.tallyhouse.platform.Exported;

/** Whether a run is still going on, or how it ended. */
@Exported
public enum RunState {
  RUNNING,
  /** It went through all pages. Some jobs may have failed. */
  COMPLETED,
  /** A pause, a stop or a change of criteria ended it between two jobs. */
  INTERRUPTED,
  /** It could not get its jobs. */
  FAILED,
  /** Its server died or lost the lock. */
  ABANDONED
}
