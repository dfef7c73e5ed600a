package org.tallyhouse.faults;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSRuntimeException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.tallyhouse.testing.ApiClient;
import org.tallyhouse.testing.Installation;

/** A system that sends to any of the servers, and sends again until it is acknowledged. */
abstract class Sender {
  /** The server has said to try again. */
  static final class TryAgain extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  final Random random;
  private final List<Installation> servers;
  private int retries;

  Sender(List<Installation> servers, long seed) {
    this.servers = servers;
    this.random = new Random(seed);
  }

  /** Sends one more piece of work, and notes it in its model. */
  abstract void sendOne();

  /** Compares a server at rest with the model, and says what was sent. */
  abstract String check(Installation server);

  int retries() {
    return retries;
  }

  /** Any answer but a success, a lost connection or "try again" fails the test. */
  <T> T untilAcknowledged(Function<Installation, T> call) {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(5));
    while (true) {
      try {
        return call.apply(servers.get(random.nextInt(servers.size())));
      } catch (TryAgain | UncheckedIOException | JMSRuntimeException e) {
        assertThat(Instant.now()).as("an acknowledgement after %s", e).isBefore(deadline);
        retries++;
        pause(Duration.ofMillis(300));
      }
    }
  }

  static ApiClient.Reply answered(ApiClient.Reply reply) {
    // Liberty itself answers 404 while the application is not there.
    if (reply.status() == 503
        || (reply.status() == 404 && !reply.header("Content-Type").contains("problem"))) {
      throw new TryAgain();
    }
    return reply;
  }

  static void pause(Duration time) {
    LockSupport.parkNanos(time.toNanos());
  }
}
