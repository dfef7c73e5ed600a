package org.tallyhouse.platform.memory;

import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.Workers;

/**
 * The heap that requests and background work may fill, which is three eighths of all there is. The
 * rest is for the server itself, Derby's page cache, the embedded broker and the garbage collector.
 *
 * <p>Work takes a {@link Share} for the most that it can hold, before it holds it. Three rules keep
 * anyone from shutting the others out:
 *
 * <ul>
 *   <li>An owner, which is a user or a kind of background work, gets at most half of the budget.
 *   <li>Large shares leave an eighth of the budget free, so small work goes on beside them.
 *   <li>Large shares are given in the order of asking, so none is passed over for ever.
 * </ul>
 *
 * <p>Caches take no share. They hold their values softly, and so give way to all that has one.
 */
@Service
public class MemoryBudget {
  public static final long MEGABYTE = 1 << 20;

  /** How long background work waits for a share. It is then tried again like any that failed. */
  public static final Duration BACKGROUND_PATIENCE = Duration.ofMinutes(5);

  /** A waiting request holds a request thread, and some must stay free for other calls. */
  static final int MAX_WAITING = 48;

  static final int MAX_WAITING_OF_OWNER = 32;

  /** How soon a waiting thread notices that the server is stopping. */
  private static final long STOP_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final long total;
  private final Workers workers;

  // These three are guarded by this.
  private final Map<String, Long> heldByOwner = new HashMap<>();
  private final List<Share> waiting = new ArrayList<>();
  private long held;

  @Inject
  public MemoryBudget(Workers workers) {
    this(Runtime.getRuntime().maxMemory() / 8 * 3, workers);
  }

  public MemoryBudget(long total, Workers workers) {
    this.total = total;
    this.workers = workers;
  }

  /** The most that one owner can hold. */
  public long ownerLimit() {
    return total / 2;
  }

  /** The size up to which a share counts as small. */
  public long smallLimit() {
    return total / 16;
  }

  public synchronized long held() {
    return held;
  }

  public synchronized long heldBy(String owner) {
    return heldByOwner.getOrDefault(owner, 0L);
  }

  /** How many are waiting for a share. */
  public synchronized int waiting() {
    return waiting.size();
  }

  /**
   * Waits for a share, and refuses as busy if it does not come in time. Whoever asks for more than
   * an owner can hold gets that much, so the input's own limits must keep the real need below it.
   */
  public synchronized Share take(String owner, long bytes, Duration patience) {
    Share share = new Share(owner, Math.min(bytes, ownerLimit()));
    if (!isDue(share)) {
      await(share, patience);
    }
    change(owner, share.bytes);
    return share;
  }

  /** For work that can do with less: takes what is free now, between the least and the most. */
  public synchronized Share takeUpTo(String owner, long least, long most, Duration patience) {
    long free = Math.min(largeLimit() - held, ownerLimit() - heldBy(owner));
    boolean isBehindOthers = waiting.stream().anyMatch(Share::waitsForRoom);
    return take(owner, isBehindOthers ? least : Math.max(least, Math.min(most, free)), patience);
  }

  private void await(Share share, Duration patience) {
    long ofOwner = waiting.stream().filter(other -> other.owner.equals(share.owner)).count();
    if (waiting.size() >= MAX_WAITING || ofOwner >= MAX_WAITING_OF_OWNER) {
      throw busy();
    }
    long deadline = System.nanoTime() + patience.toNanos();
    waiting.add(share);
    try {
      while (!isDue(share)) {
        workers.checkRunning();
        long left = deadline - System.nanoTime();
        if (left <= 0) {
          throw busy();
        }
        TimeUnit.NANOSECONDS.timedWait(this, Math.min(left, STOP_CHECK_NANOS));
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw busy();
    } finally {
      waiting.remove(share);
      notifyAll();
    }
  }

  private boolean isDue(Share share) {
    if (!share.fitsOwner()) {
      return false;
    }
    if (!share.isLarge()) {
      return held + share.bytes <= total;
    }
    return held + share.bytes <= largeLimit()
        && waiting.stream().takeWhile(other -> other != share).noneMatch(share::comesAfter);
  }

  private long largeLimit() {
    return total - total / 8;
  }

  private void change(String owner, long bytes) {
    held += bytes;
    heldByOwner.put(owner, heldBy(owner) + bytes);
    heldByOwner.remove(owner, 0L);
  }

  private static Refusal busy() {
    return new Refusal(Refusal.Kind.BUSY, "The server has no memory free for this now; try again.");
  }

  /** A part of the budget, until it is closed. */
  public final class Share implements AutoCloseable {
    private final String owner;
    private long bytes;

    private Share(String owner, long bytes) {
      this.owner = owner;
      this.bytes = bytes;
    }

    private boolean isLarge() {
      return bytes > smallLimit();
    }

    private boolean fitsOwner() {
      return heldBy(owner) + bytes <= ownerLimit();
    }

    /** One that only waits for its own owner's other work holds up no other owner. */
    private boolean waitsForRoom() {
      return isLarge() && fitsOwner();
    }

    private boolean comesAfter(Share earlier) {
      return earlier.waitsForRoom() || (earlier.isLarge() && earlier.owner.equals(owner));
    }

    public long bytes() {
      synchronized (MemoryBudget.this) {
        return bytes;
      }
    }

    /** Gives back all but so many bytes. */
    public void shrinkTo(long most) {
      synchronized (MemoryBudget.this) {
        if (most < bytes) {
          change(owner, most - bytes);
          bytes = most;
          MemoryBudget.this.notifyAll();
        }
      }
    }

    @Override
    public void close() {
      shrinkTo(0);
    }
  }
}
