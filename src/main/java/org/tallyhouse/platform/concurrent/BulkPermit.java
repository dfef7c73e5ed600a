package org.tallyhouse.platform.concurrent;

import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;

/** A request's turn to hold much in memory, which it keeps until it ends. */
@RequestScoped
public class BulkPermit {
  /** Up to this size, a document needs no turn. */
  public static final int FREE_BYTES = 256 << 10;

  /** The turns of all requests: as many as the heap has room for. */
  @Service
  static class Turns {
    private static final int AT_ONCE = 4;

    /** Each holds a request thread, and some of those must stay free for everything else. */
    private static final int MAX_WAITING = 32;

    /** Half of the minute that WCF waits for a reply. */
    private static final int WAIT_SECONDS = 30;

    private final Semaphore free = new Semaphore(AT_ONCE, true);

    boolean acquire() {
      try {
        return free.getQueueLength() < MAX_WAITING
            && free.tryAcquire(WAIT_SECONDS, TimeUnit.SECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }
  }

  @Inject private Turns turns;
  private boolean taken;

  /** Waits for a turn, or refuses. */
  public void take() {
    taken = taken || turns.acquire();
    if (!taken) {
      throw new Refusal(Refusal.Kind.BUSY, "The server is busy with other bulk calls; try again.");
    }
  }

  @PreDestroy
  void giveBack() {
    if (taken) {
      turns.free.release();
    }
  }
}
