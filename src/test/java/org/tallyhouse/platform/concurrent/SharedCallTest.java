package org.tallyhouse.platform.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SharedCallTest {
  @Test
  void hangingCallIsMadeOnceAndAnewAfterItHasReturned() {
    SharedCall<Integer> shared =
        new SharedCall<>(task -> new Thread(task).start(), Duration.ofMillis(200));
    CompletableFuture<Integer> hanging = new CompletableFuture<>();

    assertThat(shared.get(hanging::join)).isEmpty();
    assertThat(shared.get(() -> 2)).as("while the first call hangs").isEmpty();

    hanging.complete(1);
    await().until(() -> shared.get(() -> 3).equals(Optional.of(3)));
  }
}
