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

  /** Each arriving body holds a request thread, and no sender may take them all. */
  static final int MAX_ARRIVING_OF_SENDER = 32;

  /** A large one also takes some disk. */
  static final int MAX_LARGE_OF_USER = 16;

  private static final int BUFFER_BYTES = 64 << 10;

  private final Duration patience;
  private final Path folder;

  private final Quota arriving = new Quota(MAX_ARRIVING_OF_SENDER);
  private final Quota large = new Quota(MAX_LARGE_OF_USER);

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

  /**
   * Counts a body as arriving until the place is closed, or refuses it if its sender has too many.
   *
   * @param sender a user, or the address of a caller who has not yet said who they are
   */
  public Quota.Place admit(String sender) throws ClientFailure {
    return arriving.take(sender).orElseThrow(ClientFailure::tooManyArriving);
  }

  /** Waits for all of a body. Of one that is over the limit, it reads one byte more than that. */
  public ReceivedBody receive(String user, InputStream body, long maxBytes) throws IOException {
    byte[] start = body.readNBytes((int) Math.min(SMALL_BYTES, maxBytes + 1));
    if (start.length < SMALL_BYTES || start.length > maxBytes) {
      return new ReceivedBody(new ByteArrayInputStream(start), start.length);
    }
    Quota.Place place =
        large
            .take(user)
            .orElseThrow(() ->
                new Refusal(
                    Refusal.Kind.TOO_MANY,
                    "This user is sending %d large requests already; try again."
                        .formatted(MAX_LARGE_OF_USER)));
    try (place) {
      return spool(new SequenceInputStream(new ByteArrayInputStream(start), body), maxBytes + 1);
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
