package org.tallyhouse.platform.concurrent;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one task at a time for each key, and the tasks of different keys side by side. The three
 * ways to hand in a task differ only in what they do when its key is busy. Tasks that have not
 * begun when the application stops are dropped. {@link Workers#keyed} makes one.
 */
public final class KeyedExecutor {
  /** A key that has a task waiting or running. */
  private static final class BusyKey {
    final Deque<Task> waiting = new ArrayDeque<>();
    final CompletableFuture<Boolean> idle = new CompletableFuture<>();
  }

  private final Executor pool;
  private final Supervisor supervisor;
  private final BooleanSupplier stopping;

  /** Guarded by this. */
  private final Map<String, BusyKey> busy = new HashMap<>();

  KeyedExecutor(Executor pool, Supervisor supervisor, BooleanSupplier stopping) {
    this.pool = pool;
    this.supervisor = supervisor;
    this.stopping = stopping;
  }

  /** Runs a task after all earlier tasks of its key. */
  public synchronized void execute(String key, Task task) {
    BusyKey state = busy.get(key);
    if (state != null) {
      state.waiting.add(task);
      return;
    }
    BusyKey first = new BusyKey();
    first.waiting.add(task);
    busy.put(key, first);
    submit(key, first);
  }

  /**
   * Runs a task unless one of its key is still waiting to begin. This suits a task that looks for
   * work: however often it is asked for, it begins once more after the last request.
   */
  public synchronized void executeUnlessWaiting(String key, Task task) {
    BusyKey state = busy.get(key);
    if (state == null || state.waiting.isEmpty()) {
      execute(key, task);
    }
  }

  /** Runs a task unless one of its key is waiting or running. */
  public synchronized void executeIfIdle(String key, Task task) {
    if (!busy.containsKey(key)) {
      execute(key, task);
    }
  }

  /** Calls a short action as soon as a key has no task, which may be at once. */
  @SuppressWarnings("FutureReturnValueIgnored") // The supervisor logs a failure of the action.
  public void whenIdle(String key, Task action) {
    idle(key).thenRun(() -> supervisor.run(key, action));
  }

  /** Waits until the keys that are busy now have no tasks. Returns false if the time runs out. */
  public boolean awaitIdle(Duration timeout) {
    CompletableFuture<?>[] keys;
    synchronized (this) {
      keys = busy.values().stream().map(state -> state.idle).toArray(CompletableFuture<?>[]::new);
    }
    return CompletableFuture.allOf(keys)
        .thenApply(_ -> true)
        .completeOnTimeout(false, timeout.toNanos(), TimeUnit.NANOSECONDS)
        .join();
  }

  private synchronized CompletableFuture<Boolean> idle(String key) {
    BusyKey state = busy.get(key);
    return state == null ? CompletableFuture.completedFuture(true) : state.idle;
  }

  /** Each task joins the end of the pool's queue, so a key with many tasks starves no other. */
  private void submit(String key, BusyKey state) {
    try {
      pool.execute(() -> runNext(key, state));
    } catch (RuntimeException | Error e) {
      // No thread could be started. The key must not stay busy, or it would never run again.
      busy.remove(key);
      state.idle.complete(true);
      throw e;
    }
  }

  private void runNext(String key, BusyKey state) {
    try {
      Task task = takeNext(state);
      if (task != null) {
        supervisor.run(key, task);
      }
    } finally {
      if (submitNextOrFree(key, state)) {
        state.idle.complete(true);
      }
    }
  }

  private synchronized @Nullable Task takeNext(BusyKey state) {
    if (stopping.getAsBoolean()) {
      state.waiting.clear();
    }
    return state.waiting.poll();
  }

  /** Returns true if the key is now free. */
  private synchronized boolean submitNextOrFree(String key, BusyKey state) {
    if (state.waiting.isEmpty()) {
      busy.remove(key);
      return true;
    }
    submit(key, state);
    return false;
  }
}
