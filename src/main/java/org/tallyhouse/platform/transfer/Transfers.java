package org.tallyhouse.platform.transfer;

import jakarta.inject.Inject;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.settings.Settings;

/**
 * Keeps slow clients from holding what others need. Each transfer has a deadline, and a large body
 * waits in a temporary file until it is whole. Only then does its request ask for memory.
 */
@Service
public class Transfers {
  /** A body below this size stays in memory. */
  public static final int SMALL_BYTES = 256 << 10;

  /** Each arriving body holds a request thread and some disk, and no user may take them all. */
  static final int MAX_ARRIVING_OF_USER = 16;

  private static final int BUFFER_BYTES = 64 << 10;

  private final Duration patience;
  private final Path folder;

  /** How many large bodies each user is sending. */
  private final Map<String, Integer> arriving = new ConcurrentHashMap<>();

  @Inject
  public Transfers(Settings settings, Home home) {
    this.patience = settings.duration("tallyhouse.http.patience", Duration.ofMinutes(1));
    this.folder = home.privateFolder("tmp");
  }

  /**
   * A client's stream, with a deadline. Its failures are of the class {@link ClientFailure}.
   *
   * @param length the Content-Length, or -1
   */
  public InputStream from(InputStream client, long length) {
    return new PacedInput(client, length, new Pace(patience, System::nanoTime));
  }

  /** As {@link #from}, for a reply. Closing it leaves the client's stream open. */
  public OutputStream to(OutputStream client) {
    return new PacedOutput(client, new Pace(patience, System::nanoTime));
  }

  /** Waits for all of a body. Of one that is over the limit, it reads one byte more than that. */
  public ReceivedBody receive(String user, InputStream body, long maxBytes) throws IOException {
    byte[] start = body.readNBytes((int) Math.min(SMALL_BYTES, maxBytes + 1));
    if (start.length < SMALL_BYTES || start.length > maxBytes) {
      return new ReceivedBody(new ByteArrayInputStream(start), start.length);
    }
    try {
      if (arriving.merge(user, 1, Integer::sum) > MAX_ARRIVING_OF_USER) {
        throw new Refusal(
            Refusal.Kind.TOO_MANY,
            "This user is sending %d large requests already; try again."
                .formatted(MAX_ARRIVING_OF_USER));
      }
      return spool(new SequenceInputStream(new ByteArrayInputStream(start), body), maxBytes + 1);
    } finally {
      arriving.computeIfPresent(user, (name, count) -> count == 1 ? null : count - 1);
    }
  }

  private ReceivedBody spool(InputStream body, long mostBytes) throws IOException {
    FileChannel file =
        FileChannel.open(
            Files.createTempFile(folder, "body", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    try {
      long length =
          IOUtils.copyLarge(
              body, Channels.newOutputStream(file), 0, mostBytes, new byte[BUFFER_BYTES]);
      return new ReceivedBody(
          new BufferedInputStream(Channels.newInputStream(file.position(0)), BUFFER_BYTES), length);
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }
}
