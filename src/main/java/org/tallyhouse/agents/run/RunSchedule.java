package org.tallyhouse.agents.run;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.Transaction;

/** What a run asks of its schedule, and tells it. */
public interface RunSchedule {
  /** Asked again under the lock, because another server may have run the criteria meanwhile. */
  boolean isDue(Transaction tx);

  /**
   * Saves when the run started.
   *
   * @param extraRunAt when a run is needed ahead of the regular one, or null if none is
   */
  void save(Transaction tx, Instant startedAt, @Nullable Instant extraRunAt);

  /** Called before the run fetches its first jobs. */
  void begun();

  /** Called after the run, once the next one can start. */
  void ended();
}
