package org.tallyhouse.platform.concurrent;

import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;

/**
 * Permission for a request to hold a large document in memory. Only a few requests have it at a
 * time, and each keeps it until it ends.
 */
@RequestScoped
public class BulkPermit {
  /** Up to this size, a document needs no permit. */
  public static final int FREE_BYTES = 256 << 10;

  /** The permits that all requests share. There are as many as the heap has room for. */
  @Service
  static class Permits {
    private static final int AT_ONCE = 4;

    /** A waiting request holds a request thread, and some must stay free for other calls. */
    private static final int MAX_WAITING = 32;

    /** A WCF client waits one minute for its reply, and half of that is left for the work. */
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

  @Inject private Permits permits;
  private boolean taken;

  /** Waits for a permit, and refuses the request as busy if none becomes free. */
  public void take() {
    taken = taken || permits.acquire();
    if (!taken) {
      throw new Refusal(Refusal.Kind.BUSY, "The server is busy with other bulk calls; try again.");
    }
  }

  @PreDestroy
  void giveBack() {
    if (taken) {
      permits.free.release();
    }
  }
}
