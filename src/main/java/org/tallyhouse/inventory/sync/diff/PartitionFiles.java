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

/**
 * A diff's inputs, partitioned by item into temporary files, for a load that is too large to
 * compare in one piece.
 */
final class PartitionFiles implements Closeable {
  private static final int MAX_BLOCK_BYTES = 1 << 16;

  /** Each partition has a block in memory, so the more there are, the smaller their blocks. */
  private static final int ALL_BLOCKS_BYTES = 2 << 20;

  private final List<SpillFile> files = new ArrayList<>();
  private final List<Packer> blocks = new ArrayList<>();
  private final long[] listedBytes;

  PartitionFiles(Path folder, int partitions) throws IOException {
    listedBytes = new long[partitions];

    for (int i = 0; i < partitions; i++) {
      files.add(new SpillFile(folder));
      blocks.add(new Packer());
    }
  }

  void add(DiffInput input) {
    int partition = Coverage.Layout.partition(input.supply().key(), files.size());
    if (blocks.get(partition).size() > Math.min(MAX_BLOCK_BYTES, ALL_BLOCKS_BYTES / files.size())) {
      flush(partition);
    }
    input.write(blocks.get(partition));
    if (input.kind() == DiffInput.Kind.LISTED) {
      listedBytes[partition] += CountedSupplies.ENTRY_BYTES + input.supply().key().bytes().length;
    }
  }

  /** The most heap that the listed supplies of a partition take in a diff. */
  long listedBytes(int partition) {
    return listedBytes[partition];
  }

  private void flush(int partition) {
    try {
      files.get(partition).writeBlock(blocks.get(partition).packed());
      blocks.get(partition).clear();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Streams the inputs of one partition in the order in which they were added, and deletes its
   * file.
   */
  void read(int partition, Consumer<DiffInput> consumer) throws IOException {
    try (SpillFile file = files.get(partition)) {
      flush(partition);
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
