package org.tallyhouse.inventory.sync.plan;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiPredicate;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.load.difference.Difference;
import org.tallyhouse.inventory.stock.supply.SupplyKey;
import org.tallyhouse.platform.concurrent.Futures;

/**
 * Collects differences and hands them back in the order of their keys, because rows go into an
 * index about twice as fast in that order.
 *
 * <p>It is an external merge sort. Whenever the collected differences fill their memory, they are
 * sorted and written to a temporary file as one run, and {@link #take} merges the runs.
 */
public final class SortedDifferences implements Closeable {
  private static final Comparator<Difference> BY_KEY =
      (one, other) -> one.key().compareTo(other.key());
  private static final int OBJECT_BYTES = 100;

  /**
   * The largest size of a run. One that fits into the processor's cache sorts several times as
   * fast, which outweighs the cost of more files.
   */
  private static final int RUN_BYTES = 8 << 20;

  /** How much of each run is in memory during the merge. */
  private static final int BLOCK_BYTES = 16 << 10;

  /** What {@link #take} returns at most, unless more has to stay together. */
  private static final int TAKE_BYTES = 2 << 20;

  private final Path folder;
  private final long maxBytes;
  private final Executor executor;

  private final List<SpillFile> files = new ArrayList<>();
  private final PriorityQueue<Run> runs =
      new PriorityQueue<>((one, other) -> BY_KEY.compare(one.head, other.head));
  private List<Difference> unsorted = new ArrayList<>();
  private long unsortedBytes;

  /** The run that another thread is sorting and writing, until it is added to the others. */
  private @Nullable CompletableFuture<Run> inBackground;

  public SortedDifferences(Path folder, long maxBytes, Executor executor) {
    this.executor = executor;
    this.folder = folder;
    this.maxBytes = Math.min(maxBytes / 2, RUN_BYTES);
  }

  public void add(Difference difference) {
    unsorted.add(difference);

    unsortedBytes += bytesOf(difference);
    if (unsortedBytes > maxBytes) {
      try {
        spill();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /**
   * Sorts and writes a run in the background, while the next one is collected. If the previous run
   * is still being written, the caller does the work itself, so that at most two runs are in
   * memory.
   */
  private void spill() throws IOException {
    List<Difference> run = takeUnsorted();
    SpillFile file = new SpillFile(folder);
    files.add(file);
    if (inBackground != null && !inBackground.isDone()) {
      runs.add(write(run, file));
    } else {
      awaitBackground();
      inBackground = CompletableFuture.supplyAsync(() -> write(run, file), executor);
    }
  }

  private void awaitBackground() {
    if (inBackground != null) {
      runs.add(Futures.join(inBackground));
      inBackground = null;
    }
  }

  private static Run write(List<Difference> run, SpillFile file) {
    run.sort(BY_KEY);
    try {
      for (int from = 0, to = 0; from < run.size(); from = to) {
        for (int bytes = 0; to < run.size() && bytes < BLOCK_BYTES; to++) {
          bytes += bytesOf(run.get(to));
        }
        file.writeBlock(Difference.pack(run.subList(from, to)));
      }
      return new Run(
          Difference.unpack(file.rewind().readBlock()), () -> Difference.unpack(file.readBlock()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int bytesOf(Difference difference) {
    return OBJECT_BYTES + difference.key().bytes().length;
  }

  private List<Difference> takeUnsorted() {
    List<Difference> taken = unsorted;
    unsorted = new ArrayList<>();
    unsortedBytes = 0;
    return taken;
  }

  /**
   * Removes and returns the next {@code count} differences, or fewer if their keys are long or no
   * more are left.
   *
   * @param together given the last key taken and the next one, says whether that must be taken too
   */
  public List<Difference> take(int count, BiPredicate<SupplyKey, SupplyKey> together)
      throws IOException {
    if (!unsorted.isEmpty()) {
      unsorted.sort(BY_KEY);
      runs.add(new Run(takeUnsorted(), List::of));
    }
    awaitBackground();
    List<Difference> taken = new ArrayList<>();
    long bytes = 0;
    while (!runs.isEmpty()
        && ((taken.size() < count && bytes < TAKE_BYTES)
            || together.test(taken.getLast().key(), runs.element().head.key()))) {
      Run run = runs.remove();
      taken.add(run.head);
      bytes += bytesOf(run.head);
      if (run.advance()) {
        runs.add(run);
      }
    }
    return taken;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(files.toArray(Closeable[]::new));
  }

  /** Gives the next block of a run, which is empty at its end. */
  private interface Source {
    List<Difference> next() throws IOException;
  }

  /** A sorted run that has at least one difference left, which is its head. */
  private static final class Run {
    private final Source source;
    private Iterator<Difference> block;
    private Difference head;

    Run(List<Difference> first, Source source) {
      this.source = source;
      this.block = first.iterator();
      this.head = block.next();
    }

    /** Moves to the next difference, if there is one. */
    boolean advance() throws IOException {
      if (!block.hasNext()) {
        block = source.next().iterator();
      }
      if (!block.hasNext()) {
        return false;
      }
      head = block.next();
      return true;
    }
  }
}
