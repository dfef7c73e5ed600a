package org.tallyhouse.platform;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;

/**
 * A temporary file that is written and then read once. It leaves nothing behind, even in a crash.
 */
public final class SpillFile implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final FileChannel channel;
  private final DataOutputStream out;

  public SpillFile(Path folder) throws IOException {
    channel =
        FileChannel.open(
            Files.createTempFile(folder, "spill", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    out =
        new DataOutputStream(
            new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES));
  }

  public DataOutputStream out() {
    return out;
  }

  /** Ends the writing, and reads from the start. */
  public DataInputStream in() throws IOException {
    out.flush();
    return new DataInputStream(
        new UnsynchronizedBufferedInputStream.Builder()
            .setInputStream(Channels.newInputStream(channel.position(0)))
            .setBufferSize(BUFFER_BYTES)
            .get());
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
