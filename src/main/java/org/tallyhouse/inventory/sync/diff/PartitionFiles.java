package org.tallyhouse.inventory.sync.diff;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.tallyhouse.inventory.stock.timerule.Coverage;
import org.tallyhouse.inventory.sync.plan.SpillFile;
import org.tallyhouse.platform.packing.Packer;

/** Facts partitioned by item into files, for a load that is too large to compare in one piece. */
final class PartitionFiles implements Closeable {
  private static final int BLOCK_BYTES = 1 << 16;

  private final List<SpillFile> files = new ArrayList<>();
  private final List<Packer> blocks = new ArrayList<>();

  PartitionFiles(Path folder, int parts) throws IOException {

    for (int i = 0; i < parts; i++) {
      files.add(new SpillFile(folder));
      blocks.add(new Packer());
    }
  }

  void add(DiffInput input) {
    int part = Coverage.Layout.partition(input.supply().key(), files.size());
    if (blocks.get(part).size() > BLOCK_BYTES) {
      flush(part);
    }
    input.write(blocks.get(part));
  }

  private void flush(int part) {
    try {
      files.get(part).writeBlock(blocks.get(part).packed());
      blocks.get(part).clear();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Hands over one part's inputs in the order in which they were added. */
  void read(int part, Consumer<DiffInput> consumer) throws IOException {
    try (SpillFile file = files.get(part)) {
      flush(part);
      file.rewind();
      for (byte[] block = file.readBlock(); block.length > 0; block = file.readBlock()) {
        for (ByteBuffer in = ByteBuffer.wrap(block); in.hasRemaining(); ) {
          consumer.accept(DiffInput.read(in));
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(files.toArray(Closeable[]::new));
  }
}
