package org.tallyhouse.agents.history;

import org.jspecify.annotations.Nullable;

/** What a run's threads have done so far. */
public final class RunTally {
  private long done;
  private long failed;
  private @Nullable String reason;

  public synchronized void addDone(int jobs) {
    done += jobs;
  }

  /** Counts a failed job, and returns whether it is the run's first. */
  public synchronized boolean addFailed(String cause) {
    if (reason == null) {
      reason = cause;
    }
    return ++failed == 1;
  }

  public synchronized void endedBy(String why) {
    reason = why;
  }

  synchronized long done() {
    return done;
  }

  synchronized long failed() {
    return failed;
  }

  synchronized @Nullable String reason() {
    return reason;
  }
}
