package org.tallyhouse.staging.soap;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.tallyhouse.platform.Service;
import org.tallyhouse.staging.FaultCode;

/** Lets only so many calls hold rows in memory at once as the heap has room for. */
@Service
class BulkCalls {
  private static final int AT_ONCE = 4;

  /** Half of the minute that WCF waits for a reply. */
  private static final int WAIT_SECONDS = 30;

  private final Semaphore turns = new Semaphore(AT_ONCE, true);

  /** Waits for a turn, which {@link #leave} must give back. */
  void enter() {
    try {
      if (turns.tryAcquire(WAIT_SECONDS, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw FaultCode.TRY_AGAIN.because("The server is busy with other bulk calls; try again.");
  }

  void leave() {
    turns.release();
  }
}
