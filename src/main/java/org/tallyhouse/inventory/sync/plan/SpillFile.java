package org.tallyhouse.inventory.sync.plan;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.IOUtils;

/**
 * A temporary file of blocks, which is first written and then read once. It is deleted when it is
 * closed, and also if the process dies.
 */
public final class SpillFile implements Closeable {
  private final FileChannel channel;
  private int unread;

  public SpillFile(Path folder) throws IOException {
    channel =
        FileChannel.open(
            Files.createTempFile(folder, "spill", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  public void writeBlock(byte[] bytes) throws IOException {
    ByteBuffer block = ByteBuffer.wrap(bytes);
    ByteBuffer[] parts = {ByteBuffer.allocate(Integer.BYTES).putInt(0, block.remaining()), block};
    while (parts[0].hasRemaining() || block.hasRemaining()) {
      channel.write(parts);
    }
    unread++;
  }

  /** Ends the writing. */
  public SpillFile rewind() throws IOException {
    channel.position(0);
    return this;
  }

  /** The next block; an empty one at the end. */
  public byte[] readBlock() throws IOException {
    if (unread == 0) {
      return new byte[0];
    }
    unread--;
    return read(read(Integer.BYTES).getInt(0)).array();
  }

  private ByteBuffer read(int bytes) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(bytes);
    IOUtils.readFully(channel, buffer);
    return buffer;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
