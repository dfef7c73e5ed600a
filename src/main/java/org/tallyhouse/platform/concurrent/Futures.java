package org.tallyhouse.platform.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Waits for work on other threads. */
public final class Futures {
  private Futures() {}

  /**
   * Returns a future's result, or throws the unchecked exception or error that its task threw, so
   * that callers can catch it by its type. An interrupt does not end the wait.
   */
  public static <T extends @Nullable Object> T join(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
