package org.tallyhouse.inventory.sync;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.commons.io.IOUtils;
import org.tallyhouse.inventory.load.Difference;
import org.tallyhouse.platform.SpillFile;

/**
 * Collects differences and hands them back in the order of their keys, in bounded memory. Rows go
 * into an index about twice as fast in that order.
 */
final class SortedDifferences implements Closeable {
  private static final Comparator<Difference> BY_KEY =
      (one, other) -> one.key().compareTo(other.key());
  private static final int OBJECT_BYTES = 100;

  /**
   * Runs that fit the processor's cache sort several times as fast, which outweighs their files.
   */
  private static final int RUN_BYTES = 8 << 20;

  private final Path folder;
  private final long maxBytes;
  private final List<SpillFile> files = new ArrayList<>();
  private final PriorityQueue<Run> runs =
      new PriorityQueue<>((one, other) -> BY_KEY.compare(one.head, other.head));
  private List<Difference> unsorted = new ArrayList<>();
  private long unsortedBytes;
  private long size;

  SortedDifferences(Path folder, long maxBytes) {
    this.folder = folder;
    this.maxBytes = Math.min(maxBytes, RUN_BYTES);
  }

  void add(Difference difference) {
    unsorted.add(difference);
    size++;
    unsortedBytes += OBJECT_BYTES + difference.key().bytes().length;
    if (unsortedBytes > maxBytes) {
      try {
        spill();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** How many were added. */
  long size() {
    return size;
  }

  private void spill() throws IOException {
    List<Difference> sorted = takeSorted();
    SpillFile file = new SpillFile(folder);
    files.add(file);
    for (Difference difference : sorted) {
      difference.write(file.out());
    }
    DataInputStream in = file.in();
    runs.add(new Run(sorted.size(), () -> Difference.read(in)));
  }

  private List<Difference> takeSorted() {
    List<Difference> sorted = unsorted;
    unsorted = new ArrayList<>();
    unsortedBytes = 0;
    sorted.sort(BY_KEY);
    return sorted;
  }

  /** Removes and returns the first so many; none at the end. */
  List<Difference> take(int count) throws IOException {
    if (!unsorted.isEmpty()) {
      List<Difference> sorted = takeSorted();
      runs.add(new Run(sorted.size(), sorted.iterator()::next));
    }
    List<Difference> taken = new ArrayList<>();
    while (taken.size() < count && !runs.isEmpty()) {
      Run run = runs.remove();
      taken.add(run.head);
      if (--run.left > 0) {
        run.head = run.source.next();
        runs.add(run);
      }
    }
    return taken;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(files.toArray(Closeable[]::new));
  }

  private interface Source {
    Difference next() throws IOException;
  }

  /** A sorted stretch that is not used up. */
  private static final class Run {
    private final Source source;
    private Difference head;
    private int left;

    Run(int size, Source source) throws IOException {
      this.source = source;
      this.left = size;
      this.head = source.next();
    }
  }
}
