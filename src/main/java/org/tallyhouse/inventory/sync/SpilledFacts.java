package org.tallyhouse.inventory.sync;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.tallyhouse.inventory.stock.timerule.CoverageTable;
import org.tallyhouse.platform.packing.Packer;

/** Facts partitioned by item into files, for a load that is too large to compare in one piece. */
final class SpilledFacts implements Closeable {
  private static final int BLOCK_BYTES = 1 << 16;

  private final List<SpillFile> files = new ArrayList<>();
  private final List<Packer> blocks = new ArrayList<>();

  SpilledFacts(Path folder, int parts) throws IOException {

    for (int i = 0; i < parts; i++) {
      files.add(new SpillFile(folder));
      blocks.add(new Packer());
    }
  }

  void add(Fact fact) {
    int part = CoverageTable.Layout.partition(fact.supply().key(), files.size());
    if (blocks.get(part).size() > BLOCK_BYTES) {
      flush(part);
    }
    fact.write(blocks.get(part));
  }

  private void flush(int part) {
    try {
      files.get(part).writeBlock(blocks.get(part).packed());
      blocks.get(part).clear();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Hands over one part's facts in the order in which they were added. */
  void replay(int part, Consumer<Fact> consumer) throws IOException {
    try (SpillFile file = files.get(part)) {
      flush(part);
      file.rewind();
      for (byte[] block = file.readBlock(); block.length > 0; block = file.readBlock()) {
        for (ByteBuffer in = ByteBuffer.wrap(block); in.hasRemaining(); ) {
          consumer.accept(Fact.read(in));
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(files.toArray(Closeable[]::new));
  }
}
