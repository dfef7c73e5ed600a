package org.tallyhouse.inventory.sync.diff;

import jakarta.inject.Inject;
import java.util.concurrent.Semaphore;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.settings.Settings;

/**
 * Shares a fixed part of the heap among the diffs that are running. A diff that is granted less
 * than it asks for works in partitions.
 */
@Service
public class DiffMemory {
  private static final int MEGABYTE = 1 << 20;

  private final Semaphore megabytes;
  private final int least;

  @Inject
  public DiffMemory(Settings settings) {
    int budget = (int) settings.number("tallyhouse.inventory.diff.megabytes", 256, 1, 2000);
    this.megabytes = new Semaphore(budget);
    this.least = Math.max(1, budget / 16);
  }

  /**
   * Grants what is wanted, but leaves a third of the free memory for other nodes. If very little is
   * free, this waits until a sixteenth of the budget is.
   */
  Grant take(long wantedBytes) {
    long fair = Math.max(least, megabytes.availablePermits() * 2L / 3);
    int granted = (int) Math.min(wantedBytes / MEGABYTE + 1, fair);
    megabytes.acquireUninterruptibly(granted);
    return new Grant(granted);
  }

  /** A share of the budget, until it is closed. */
  final class Grant implements AutoCloseable {
    private final int granted;

    private Grant(int granted) {
      this.granted = granted;
    }

    long bytes() {
      return (long) granted * MEGABYTE;
    }

    @Override
    public void close() {
      megabytes.release(granted);
    }
  }
}
