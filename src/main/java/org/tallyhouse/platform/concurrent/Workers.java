package org.tallyhouse.platform.concurrent;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * The application's background threads. They are never interrupted, since that closes Derby's
 * connections and any open file channel: long work asks {@link #checkRunning} between its steps.
 */
public final class Workers {
  private static final Logger LOG = Logger.getLogger(Workers.class.getName());
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);

  /** Thrown through a worker to end it because the application stops. */
  public static final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1;

    Stopped() {
      super("The server is stopping");
    }
  }

  private final ThreadFactory threads;
  private final List<ExecutorService> pools = new CopyOnWriteArrayList<>();
  private final CountDownLatch stop = new CountDownLatch(1);

  public Workers(ThreadFactory threads) {
    this.threads = threads;
  }

  /** A pool that runs tasks in the order given, and drops those that have not begun at the stop. */
  public Executor pool(String name, int size) {
    Executor pool = assistants(name, size);
    AtomicBoolean failing = new AtomicBoolean();
    return task -> pool.execute(() -> run(name, task, failing));
  }

  /**
   * A pool for tasks that a worker waits for. None is dropped: after the stop, its caller runs it.
   */
  public Executor assistants(String name, int size) {
    ExecutorService pool = Executors.newFixedThreadPool(size, named(name));
    pools.add(pool);
    return task -> {
      try {
        pool.execute(task);
      } catch (RejectedExecutionException e) {
        task.run();
      }
    };
  }

  /** Runs a task again and again on a thread of its own. A run of failures is logged once. */
  public void every(String name, Duration pause, Runnable task) {
    AtomicBoolean failing = new AtomicBoolean();
    pool(name, 1)
        .execute(
            () -> {
              while (true) {
                run(name, task, failing);
                pause(pause);
              }
            });
  }

  private void run(String name, Runnable task, AtomicBoolean failing) {
    try {
      checkRunning();
      task.run();
      failing.set(false);
    } catch (Stopped e) {
      LOG.log(Level.FINE, name, e);
    } catch (RuntimeException e) {
      if (!failing.getAndSet(true)) {
        LOG.log(Level.WARNING, "The worker " + name + " failed: " + e, e);
      }
    }
  }

  /** Throws {@link Stopped} once the application stops. */
  public void checkRunning() {
    if (stop.getCount() == 0) {
      throw new Stopped();
    }
  }

  /** Waits, and throws {@link Stopped} as soon as the application stops. */
  public void pause(Duration time) {
    try {
      if (stop.await(time.toNanos(), TimeUnit.NANOSECONDS)) {
        throw new Stopped();
      }
    } catch (InterruptedException e) {
      // Derby interrupts its callers when it shuts down, which must not end a worker for good.
      checkRunning();
    }
  }

  /** Tells all workers to end, and waits for them. */
  public void stop() {
    stop.countDown();
    pools.forEach(ExecutorService::shutdown);
    try {
      for (ExecutorService pool : pools) {
        if (!pool.awaitTermination(STOP_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
          LOG.warning("A worker did not end in time; its work goes on after the next start");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private ThreadFactory named(String name) {
    return task -> {
      Thread thread = threads.newThread(task);
      if (thread != null) {
        thread.setName("tallyhouse-" + name);
      }
      return thread;
    };
  }
}
