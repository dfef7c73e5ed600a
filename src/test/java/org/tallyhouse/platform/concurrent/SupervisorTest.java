package org.tallyhouse.platform.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SupervisorTest {
  private final CapturedLog log = new CapturedLog("chore");
  private final Supervisor supervisor = new Supervisor(key -> "chore " + key);

  @AfterEach
  void stopCapturing() {
    log.close();
  }

  private void failInDatabase(String key, String state, String message) {
    supervisor.run(
        key,
        () -> {
          throw new IOException(message, new SQLException(message, state));
        });
  }

  @Test
  void repeatedFailureIsLoggedOnceAndHidesNoOtherKind() {
    failInDatabase("a", "08006", "away at 1");
    failInDatabase("a", "08006", "away at 2");
    failInDatabase("a", "53100", "disk full");
    failInDatabase("a", "08006", "away at 3");
    supervisor.run(
        "a",
        () -> {
          throw new IllegalStateException("one fault");
        });
    supervisor.run(
        "a",
        () -> {
          throw new IllegalStateException("a fault elsewhere");
        });

    assertThat(log.lines())
        .containsExactly(
            "WARNING chore a: java.io.IOException: away at 1",
            "WARNING chore a: java.io.IOException: disk full",
            "WARNING chore a: java.lang.IllegalStateException: one fault",
            "WARNING chore a: java.lang.IllegalStateException: a fault elsewhere");
  }

  @Test
  void failureIsLoggedAgainAfterASuccessOfTheSameKey() {
    failInDatabase("a", "08006", "first");
    failInDatabase("b", "08006", "first");
    supervisor.run("a", () -> {});
    failInDatabase("a", "08006", "second");
    failInDatabase("b", "08006", "second");

    assertThat(log.lines())
        .containsExactly(
            "WARNING chore a: java.io.IOException: first",
            "WARNING chore b: java.io.IOException: first",
            "WARNING chore a: java.io.IOException: second");
  }

  @Test
  void errorIsSevereAndAStopIsNoFailure() {
    supervisor.run(
        "chore",
        () -> {
          throw new Workers.Stopped();
        });
    supervisor.run(
        "a",
        () -> {
          throw new OutOfMemoryError("heap");
        });

    assertThat(log.lines()).containsExactly("SEVERE chore a: java.lang.OutOfMemoryError: heap");
  }
}
