package org.tallyhouse.platform.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KeyedExecutorTest {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Workers workers = new Workers(Thread::new);
  private final KeyedExecutor executor = workers.keyed(workers.unboundedPool("test"), key -> key);
  private final CompletableFuture<Boolean> release = new CompletableFuture<>();
  private final List<String> done = new CopyOnWriteArrayList<>();

  @AfterEach
  void stop() {
    release.complete(true);
    workers.stop();
  }

  /** Starts a task that keeps a key busy until it is released. */
  private void occupy(KeyedExecutor target, String key) {
    CompletableFuture<Boolean> begun = new CompletableFuture<>();
    target.execute(
        key,
        () -> {
          begun.complete(true);
          release.join();
        });
    begun.join();
  }

  private List<String> finish(KeyedExecutor target) {
    release.complete(true);
    assertThat(target.awaitIdle(PATIENCE)).isTrue();
    return done;
  }

  @Test
  void tasksOfOneKeyKeepTheirOrderWhileOtherKeysGoAhead() {
    List<String> numbers = IntStream.range(0, 200).mapToObj(Integer::toString).toList();
    occupy(executor, "a");
    numbers.forEach(number -> executor.execute("a", () -> done.add(number)));
    executor.execute("b", () -> done.add("b"));

    await().until(() -> done.contains("b"));
    assertThat(done).containsExactly("b");
    assertThat(executor.awaitIdle(Duration.ZERO)).isFalse();
    assertThat(finish(executor).subList(1, 201)).isEqualTo(numbers);
  }

  @Test
  void keyWithManyTasksSharesTheThreadsWithOthers() {
    KeyedExecutor single = workers.keyed(workers.pool("single", 1), key -> key);
    occupy(single, "a");
    single.execute("a", () -> done.add("a"));
    single.execute("b", () -> done.add("b"));

    assertThat(finish(single)).containsExactly("b", "a");
  }

  @Test
  void requestsDuringARunCountAsOneMore() {
    occupy(executor, "a");
    executor.executeUnlessWaiting("a", () -> done.add("first"));
    executor.executeUnlessWaiting("a", () -> done.add("second"));

    assertThat(finish(executor)).containsExactly("first");
  }

  @Test
  void busyKeyRefusesATaskUntilItIsIdle() {
    occupy(executor, "a");
    executor.executeIfIdle("a", () -> done.add("refused"));
    executor.whenIdle("a", () -> executor.executeIfIdle("a", () -> done.add("taken")));
    release.complete(true);

    await().untilAsserted(() -> assertThat(done).containsExactly("taken"));
  }

  @Test
  void keyGoesOnAfterAnError() {
    executor.execute(
        "a",
        () -> {
          throw new OutOfMemoryError("heap");
        });
    executor.execute("a", () -> done.add("next"));

    assertThat(finish(executor)).containsExactly("next");
  }

  @Test
  void keyIsFreeAgainWhenNoThreadCouldBeStarted() {
    AtomicBoolean exhausted = new AtomicBoolean(true);
    Workers scarce =
        new Workers(task -> {
          if (exhausted.getAndSet(false)) {
            throw new OutOfMemoryError("no thread");
          }
          return new Thread(task);
        });
    KeyedExecutor target = scarce.keyed(scarce.pool("scarce", 1), key -> key);

    assertThatThrownBy(() -> target.execute("a", () -> done.add("lost"))).hasMessage("no thread");
    target.executeIfIdle("a", () -> done.add("next"));

    assertThat(finish(target)).containsExactly("next");
    scarce.stop();
  }

  @Test
  void stopDropsTheTasksThatHaveNotBegun() {
    occupy(executor, "a");
    executor.execute("a", () -> done.add("waiting"));
    workers.stop();
    executor.execute("b", () -> done.add("late"));

    assertThat(finish(executor)).isEmpty();
  }
}
