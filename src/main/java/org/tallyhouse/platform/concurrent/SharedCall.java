package org.tallyhouse.platform.concurrent;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts a deadline on a question that may hang. It is asked on another thread, and all who ask
 * meanwhile share that call. So a hanging call costs one thread and one connection, and once it is
 * overdue, nobody waits for it.
 */
public final class SharedCall<T> {
  private final Executor threads;
  private final Duration timeout;

  /** The answer of the call that is under way. Guarded by this. */
  private @Nullable CompletableFuture<Optional<T>> current;

  /** Takes a {@link Workers#unboundedPool}. */
  public SharedCall(Executor threads, Duration timeout) {
    this.threads = threads;
    this.timeout = timeout;
  }

  /** Returns the answer, or nothing if it is overdue. Throws what the call throws. */
  public Optional<T> get(Supplier<T> call) {
    return Futures.join(joinOrStart(call));
  }

  private synchronized CompletableFuture<Optional<T>> joinOrStart(Supplier<T> call) {
    if (current != null) {
      return current;
    }
    CompletableFuture<Optional<T>> answer =
        CompletableFuture.supplyAsync(() -> ask(call), threads)
            .completeOnTimeout(Optional.empty(), timeout.toNanos(), TimeUnit.NANOSECONDS);
    // After the stop, the pool has run the call on this very thread.
    current = answer.isDone() ? null : answer;
    return answer;
  }

  private Optional<T> ask(Supplier<T> call) {
    try {
      return Optional.of(call.get());
    } finally {
      synchronized (this) {
        current = null;
      }
    }
  }
}
