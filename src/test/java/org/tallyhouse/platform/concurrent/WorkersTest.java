package org.tallyhouse.platform.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
  private static final Duration SHORT = Duration.ofMillis(1);

  private final Workers workers = new Workers(Thread::new);
  private final CompletableFuture<Boolean> release = new CompletableFuture<>();
  private final AtomicInteger runs = new AtomicInteger();

  @AfterEach
  void stop() {
    release.complete(true);
    workers.stop();
  }

  @Test
  void repeatedTaskGoesOnAfterAnError() {
    try (CapturedLog log = new CapturedLog("fragile")) {
      workers.every(
          "fragile",
          SHORT,
          () -> {
            if (runs.incrementAndGet() <= 3) {
              throw new StackOverflowError("deep");
            }
          });

      await().until(() -> runs.get() > 4);
      assertThat(log.lines())
          .containsExactly("SEVERE The worker fragile failed: java.lang.StackOverflowError: deep");
    }
  }

  @Test
  void repeatedTaskThatHangsDelaysNoOther() {
    workers.every("hanging", SHORT, release::join);
    workers.every("also hanging", SHORT, release::join);
    workers.every("counting", SHORT, runs::incrementAndGet);

    await().untilAsserted(() -> assertThat(runs).hasValueGreaterThan(3));
  }

  @Test
  void stopEndsAPauseAndWaitsForItsTaskWithoutInterruptingIt() {
    CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
    workers.every(
        "sleeper",
        SHORT,
        () -> {
          try {
            runs.incrementAndGet();
            workers.pause(Duration.ofDays(1));
          } finally {
            interrupted.complete(Thread.currentThread().isInterrupted());
          }
        });
    await().until(() -> runs.get() == 1);

    workers.stop();

    assertThat(interrupted).isCompletedWithValue(false);
    assertThat(runs).hasValue(1);
    assertThatThrownBy(workers::checkRunning).isInstanceOf(Workers.Stopped.class);
  }

  @Test
  void poolStillRunsATaskAfterTheStop() {
    Executor pool = workers.pool("late", 1);
    workers.stop();

    assertThat(CompletableFuture.supplyAsync(Thread::currentThread, pool))
        .isCompletedWithValue(Thread.currentThread());
  }

  @Test
  void joinThrowsWhatTheTaskThrew() {
    Executor pool = workers.pool("joined", 1);
    RuntimeException exception = new IllegalStateException();
    Error error = new OutOfMemoryError();

    assertThat(Futures.join(CompletableFuture.supplyAsync(() -> 7, pool))).isEqualTo(7);
    assertThatThrownBy(() ->
            Futures.join(
                CompletableFuture.runAsync(
                    () -> {
                      throw exception;
                    },
                    pool)))
        .isSameAs(exception);
    assertThatThrownBy(() ->
            Futures.join(
                CompletableFuture.runAsync(
                    () -> {
                      throw error;
                    },
                    pool)))
        .isSameAs(error);
  }
}
