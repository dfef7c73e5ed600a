package org.tallyhouse.inventory.sync;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.tallyhouse.platform.SpillFile;

/** Facts parted by supply into files, for a load that is too large to compare in one piece. */
final class SpilledFacts implements Closeable {
  private final List<SpillFile> files = new ArrayList<>();
  private final long[] sizes;

  SpilledFacts(Path folder, int parts) throws IOException {
    sizes = new long[parts];
    for (int i = 0; i < parts; i++) {
      files.add(new SpillFile(folder));
    }
  }

  void add(Fact fact) {
    int part = fact.id().share(sizes.length);
    try {
      fact.write(files.get(part).out());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    sizes[part]++;
  }

  /** Hands over one part's facts in the order in which they were added. */
  void replay(int part, Consumer<Fact> consumer) throws IOException {
    try (SpillFile file = files.get(part)) {
      DataInputStream in = file.in();
      for (long left = sizes[part]; left > 0; left--) {
        consumer.accept(Fact.read(in));
      }
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(files.toArray(Closeable[]::new));
  }
}
