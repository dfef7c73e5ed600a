package org.tallyhouse.faults;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.tallyhouse.testing.ApiClient;

/** Makes calls at once, and makes them again while the server says that it is busy. */
final class Overload {
  static final AtomicInteger TOLD_TO_TRY_AGAIN = new AtomicInteger();

  private Overload() {}

  static <T> List<T> atOnce(int count, IntFunction<T> call) {
    return IntStream.range(0, count)
        .mapToObj(i ->
            CompletableFuture.supplyAsync(() -> call.apply(i), task -> new Thread(task).start()))
        .toList()
        .stream()
        .map(CompletableFuture::join)
        .toList();
  }

  static <T> T untilServed(Supplier<T> call, Predicate<T> isTryAgain) {
    for (int tries = 0; tries < 100; tries++) {
      T reply = call.get();
      if (!isTryAgain.test(reply)) {
        return reply;
      }
      TOLD_TO_TRY_AGAIN.incrementAndGet();
      LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
    }
    throw new AssertionError("The server was always busy");
  }

  static ApiClient.Reply rest(Supplier<ApiClient.Reply> call) {
    return untilServed(call, reply -> reply.status() == 503 || reply.status() == 429).ok();
  }
}
