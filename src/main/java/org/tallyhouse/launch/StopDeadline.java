package org.tallyhouse.launch;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.tallyhouse.home.Home;

/** Ends a server whose stop hangs. Liberty waits without a limit for whatever is still starting. */
final class StopDeadline {
  /** With the agents' default, this stays below the TimeoutStopSec of the documented service. */
  private static final Duration BESIDE_AGENTS = Duration.ofSeconds(80);

  private static final Duration AGENTS_DEFAULT = Duration.ofSeconds(20);

  private StopDeadline() {}

  static void install(Home home) {
    Duration deadline =
        home.setting("tallyhouse.agents.stop.timeout")
            .map(text -> duration(text.strip()))
            .orElse(AGENTS_DEFAULT)
            .plus(BESIDE_AGENTS);
    Runnable countDown =
        () ->
            CompletableFuture.delayedExecutor(deadline.toSeconds(), TimeUnit.SECONDS, Runnable::run)
                .execute(StopDeadline::halt);
    Runtime.getRuntime().addShutdownHook(new Thread(countDown, "tallyhouse-stop"));
  }

  private static Duration duration(String text) {
    try {
      return Duration.parse(text.matches("\\d{1,9}") ? "PT" + text + "M" : text).abs();
    } catch (DateTimeParseException _) {
      // The application refuses the value, with a better message.
      return AGENTS_DEFAULT;
    }
  }

  private static void halt() {
    System.err.println("Tallyhouse did not stop in time, and ends at once.");
    Runtime.getRuntime().halt(1);
  }
}
