package org.tallyhouse.platform.memory;

import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import org.tallyhouse.platform.Refusal;

/**
 * The heap that a transaction may fill, for work that learns its need only as it reads.
 *
 * <p>Such work cannot wait for memory, because it holds locks. So it counts what it holds. If that
 * outgrows the allowance, the work is rolled back, and is run again once a larger share of the
 * {@link MemoryBudget} has been reserved.
 */
public final class Allowance {
  /** The first attempt has no share, since the number of connections bounds those. */
  private static final long FIRST_BYTES = 2 * MemoryBudget.MEGABYTE;

  private static final int GROWTH = 4;

  /** Ends an attempt. The work must let it pass, or else {@link #inBatches} catches it. */
  private static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;

    Exceeded(String subject) {
      super(subject, null, false, false);
    }
  }

  private final long limit;
  private long spent;

  private Allowance(long limit) {
    this.limit = limit;
  }

  /**
   * Runs work with ever larger allowances until one is enough, and refuses it if the most is not.
   *
   * @param reserve waits for a share of so many bytes, which its owner gives back afterwards
   * @param work undoes its own effects if it throws
   */
  public static <T> T run(long mostBytes, LongConsumer reserve, Function<Allowance, T> work) {
    for (long bytes = FIRST_BYTES; ; ) {
      try {
        return work.apply(new Allowance(bytes));
      } catch (Exceeded e) {
        if (bytes >= mostBytes) {
          throw new Refusal(
              Refusal.Kind.TOO_LARGE,
              "Item %s: this needs more than the %d MB of memory that one call can get, for the supplies and later adjustments that it involves. Send less at once, send a count, or give the server a larger heap."
                  .formatted(e.getMessage(), mostBytes / MemoryBudget.MEGABYTE));
        }
        bytes = Math.min(mostBytes, bytes * GROWTH);
        reserve.accept(bytes);
      }
    }
  }

  /** Counts bytes that are held for an item, and ends the attempt if they are too many. */
  public void spend(long bytes, String itemId) {
    spent += bytes;
    if (spent > limit) {
      throw new Exceeded(itemId);
    }
  }

  /**
   * Works through a list in batches that fit. A batch that does not is tried again in smaller ones,
   * so the work must have no effect before it has spent all that it needs.
   *
   * @param work returns how many of the bytes that it has spent stay held after it
   */
  public <E> void inBatches(List<E> all, int largest, ToLongFunction<List<E>> work) {
    int size = largest;
    for (int from = 0; from < all.size(); ) {
      List<E> batch = all.subList(from, Math.min(all.size(), from + size));
      long before = spent;
      try {
        long kept = work.applyAsLong(batch);
        boolean hadRoom = (spent - before) * GROWTH < limit - before;
        size = hadRoom ? Math.min(largest, size * 2) : size;
        spent = before + kept;
        from += batch.size();
      } catch (Exceeded e) {
        if (batch.size() == 1) {
          throw e;
        }
        size = Math.max(1, batch.size() / GROWTH);
        spent = before;
      }
    }
  }
}
