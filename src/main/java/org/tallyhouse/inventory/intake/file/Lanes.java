package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;

/** Runs the tasks of one lane in their order, and those of different lanes at the same time. */
final class Lanes {
  private final Executor pool;

  /** For each busy lane, the tasks behind the one that is running. Guarded by this. */
  private final Map<String, Deque<Runnable>> waiting = new HashMap<>();

  Lanes(Executor pool) {
    this.pool = pool;
  }

  synchronized void add(String lane, Runnable task) {
    Deque<Runnable> behind = waiting.putIfAbsent(lane, new ArrayDeque<>());
    if (behind == null) {
      run(lane, task);
    } else {
      behind.add(task);
    }
  }

  private void run(String lane, Runnable task) {
    pool.execute(
        () -> {
          try {
            task.run();
          } finally {
            next(lane);
          }
        });
  }

  private synchronized void next(String lane) {
    Runnable task = requireNonNull(waiting.get(lane)).poll();
    if (task == null) {
      waiting.remove(lane);
    } else {
      run(lane, task);
    }
  }
}
