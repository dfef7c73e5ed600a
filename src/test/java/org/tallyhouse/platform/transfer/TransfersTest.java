package org.tallyhouse.platform.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import jakarta.json.JsonException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.concurrent.KeyedExecutor;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.rest.Failures;
import org.tallyhouse.platform.settings.Settings;

class TransfersTest {
  @TempDir private Path home;
  private final AtomicLong nanos = new AtomicLong();
  private final Pace pace = new Pace(Duration.ofMinutes(1), nanos::get);

  private Transfers transfers() {
    return new Transfers(new Settings(_ -> null), new Home(home));
  }

  private void run(int seconds, int bytesPerSecond) throws ClientFailure {
    for (int i = 0; i < seconds; i++) {
      pace.step(() -> {
        nanos.addAndGet(1_000_000_000);
        return bytesPerSecond;
      });
    }
  }

  private static Refusal told(Throwable failure) {
    return Failures.refusalIn(failure).orElseThrow();
  }

  @Test
  void aSlowLineIsServedForHoursAndATrickleIsGivenUp() throws ClientFailure {
    run(10, 100 << 20);
    run(10_000, 9 << 10);
    run(70, 2 << 10);

    assertThatThrownBy(() -> run(20, 2 << 10))
        .satisfies(e -> assertThat(told(e).kind()).isEqualTo(Refusal.Kind.TOO_SLOW));
  }

  @Test
  void theServersOwnTimeDoesNotCount() throws ClientFailure {
    run(1, 1);
    nanos.addAndGet(Duration.ofHours(1).toNanos());
    assertThat(pace.step(() -> 7)).isEqualTo(7);
  }

  @Test
  void aLargeBodyComesBackWholeAndLeavesNoFile() throws IOException {
    byte[] sent = new byte[3 << 20];
    new Random(1).nextBytes(sent);

    try (ReceivedBody body = transfers().receive("ann", new ByteArrayInputStream(sent), 4 << 20)) {
      assertThat(body.length()).isEqualTo(sent.length);
      assertThat(body.content().readAllBytes()).isEqualTo(sent);
    }
    try (ReceivedBody body = transfers().receive("ann", new ByteArrayInputStream(sent), 1 << 20)) {
      assertThat(body.length()).isEqualTo((1 << 20) + 1);
    }
    assertThat(home.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void oneUserCannotHaveEveryThreadWaitForBodies() throws IOException {
    Transfers transfers = transfers();
    byte[] large = new byte[Transfers.SMALL_BYTES];
    AtomicInteger waiting = new AtomicInteger();
    CompletableFuture<Integer> end = new CompletableFuture<>();
    InputStream stalled =
        new InputStream() {
          @Override
          public int read() {
            return read(new byte[1], 0, 1);
          }

          @Override
          public int read(byte[] buffer, int offset, int length) {
            waiting.incrementAndGet();
            return end.join();
          }
        };
    Workers workers = new Workers(Thread::new);
    KeyedExecutor senders = workers.keyed(workers.unboundedPool("senders"), key -> key);
    for (int i = 0; i < Transfers.MAX_LARGE_OF_USER; i++) {
      InputStream body = new SequenceInputStream(new ByteArrayInputStream(large), stalled);
      senders.execute("sender " + i, () -> transfers.receive("ann", body, 1 << 20).close());
    }
    await().until(() -> waiting.get() == Transfers.MAX_LARGE_OF_USER);

    assertThatThrownBy(() -> transfers.receive("ann", new ByteArrayInputStream(large), 1 << 20))
        .satisfies(e -> assertThat(told(e).kind()).isEqualTo(Refusal.Kind.TOO_MANY));
    transfers.receive("bob", new ByteArrayInputStream(large), 1 << 20).close();

    end.complete(-1);
    assertThat(senders.awaitIdle(Duration.ofMinutes(1))).isTrue();
    transfers.receive("ann", new ByteArrayInputStream(large), 1 << 20).close();
    workers.stop();
  }

  @Test
  void aClientThatHasGoneIsNotTakenForAFullDisk() {
    InputStream cutShort = transfers().from(new ByteArrayInputStream(new byte[5]), 6);
    InputStream broken = transfers().from(new PipedInputStream(), -1);
    OutputStream unread = transfers().to(new PipedOutputStream());

    assertThat(
            List.of(
                catchThrowable(cutShort::readAllBytes),
                catchThrowable(broken::read),
                new JsonException("wrapped", catchThrowable(() -> unread.write(1)))))
        .extracting(failure -> told(failure).getMessage())
        .containsOnly("The connection ended before the transfer was complete.");
    assertThat(told(new UncheckedIOException(new ConnectException())))
        .hasMessageContaining("could not reach");
    assertThat(told(new FileSystemException("any wording")))
        .hasMessageContaining("disk may be full");
  }
}
