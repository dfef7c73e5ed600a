package org.tallyhouse.inventory.sync.diff;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.tallyhouse.platform.concurrent.Futures;

/**
 * Collects a diff's inputs into batches, and passes these to a consumer on another thread, one
 * after another and in order. Reading the database and comparing can then use a core each. The
 * reader waits when it is too far ahead.
 */
final class DiffInputBatcher implements Consumer<DiffInput> {
  private static final int BATCH = 4096;
  private static final int BATCH_KEY_BYTES = 512 << 10;
  private static final int BATCHES_AHEAD = 8;

  private final Consumer<List<DiffInput>> consumer;
  private final Executor executor;
  private final Deque<CompletableFuture<Void>> ahead = new ArrayDeque<>();
  private List<DiffInput> batch = new ArrayList<>();
  private int keyBytes;

  DiffInputBatcher(Consumer<List<DiffInput>> consumer, Executor executor) {
    this.consumer = consumer;
    this.executor = executor;
  }

  @Override
  public void accept(DiffInput input) {
    batch.add(input);
    keyBytes += input.supply().key().bytes().length;
    if (batch.size() == BATCH || keyBytes > BATCH_KEY_BYTES) {
      keyBytes = 0;
      List<DiffInput> full = batch;
      batch = new ArrayList<>(BATCH);
      CompletableFuture<Void> before =
          requireNonNullElse(ahead.peekLast(), CompletableFuture.completedFuture(null));
      ahead.add(before.thenRunAsync(() -> consumer.accept(full), executor));
      awaitAllBut(BATCHES_AHEAD);
    }
  }

  /** Returns once the consumer has had every input, and throws whatever it threw. */
  void finish() {
    awaitAllBut(0);
    consumer.accept(batch);
  }

  private void awaitAllBut(int batches) {
    while (ahead.size() > batches) {
      Futures.join(ahead.remove());
    }
  }
}
