package org.tallyhouse.platform.concurrent;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.logging.Logger;

/**
 * The application's background runtime, from which all its threads come.
 *
 * <ul>
 *   <li>{@link #every} repeats a task.
 *   <li>{@link #keyed} runs tasks one at a time for each key.
 *   <li>{@link #pool} runs a part of some work on another thread, for a caller that waits for it.
 * </ul>
 *
 * <p>The first two are supervised: see {@link Supervisor}. No running task is ever interrupted,
 * because an interrupt closes the thread's Derby connection and any file channel that it is using.
 * Long work calls {@link #checkRunning} between its steps instead.
 */
public final class Workers {
  private static final Logger LOG = Logger.getLogger(Workers.class.getName());
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);

  /** Ends a task because the application is stopping. It does not count as a failure. */
  public static final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1;

    Stopped() {
      super("The server is stopping");
    }
  }

  private final ThreadFactory threads;
  private final ScheduledThreadPoolExecutor scheduler;
  private final List<ExecutorService> pools = new CopyOnWriteArrayList<>();
  private final List<ExecutorService> unboundedPools = new CopyOnWriteArrayList<>();
  private final CountDownLatch stop = new CountDownLatch(1);

  public Workers(ThreadFactory threads) {
    this.threads = threads;
    this.scheduler = new ScheduledThreadPoolExecutor(0, named("scheduler"));
    pools.add(scheduler);
  }

  /** Runs a task now, and again after each pause until the stop, however its last run ended. */
  @SuppressWarnings("FutureReturnValueIgnored") // The supervisor lets no failure reach the future.
  public synchronized void every(String name, Duration pause, Task task) {
    Supervisor supervisor = new Supervisor(key -> "The worker " + key + " failed");
    // With a thread for each task, one that waits for the database delays no other.
    scheduler.setCorePoolSize(scheduler.getCorePoolSize() + 1);
    scheduler.scheduleWithFixedDelay(
        () -> supervisor.run(name, task), 0, pause.toNanos(), TimeUnit.NANOSECONDS);
  }

  /**
   * An executor that runs one task at a time for each key.
   *
   * @param pool a {@link #pool} or an {@link #unboundedPool}, which limits how many keys run at
   *     once
   * @param failureMessage how the log line begins when a task of the given key fails
   */
  public KeyedExecutor keyed(Executor pool, UnaryOperator<String> failureMessage) {
    return new KeyedExecutor(pool, new Supervisor(failureMessage), this::isStopping);
  }

  /**
   * A fixed number of threads. Since somebody may be waiting for a task, none is dropped: after the
   * stop, a task runs on the thread that hands it in.
   */
  public Executor pool(String name, int size) {
    return register(pools, Executors.newFixedThreadPool(size, named(name)));
  }

  /**
   * As {@link #pool}, with a thread for every task. It is for calls that may never return, such as
   * the code of agents, so {@link #stop} does not wait for it. Its owner waits, with a time limit
   * of its own.
   */
  public Executor unboundedPool(String name) {
    return register(unboundedPools, Executors.newCachedThreadPool(named(name)));
  }

  private static Executor register(List<ExecutorService> list, ExecutorService pool) {
    list.add(pool);
    return task -> {
      try {
        pool.execute(task);
      } catch (RejectedExecutionException _) {
        task.run();
      }
    };
  }

  /** Throws {@link Stopped} if the application is stopping. */
  public void checkRunning() {
    if (isStopping()) {
      throw new Stopped();
    }
  }

  private boolean isStopping() {
    return stop.getCount() == 0;
  }

  /** Waits, and throws {@link Stopped} as soon as the application stops. */
  public void pause(Duration time) {
    try {
      if (stop.await(time.toNanos(), TimeUnit.NANOSECONDS)) {
        throw new Stopped();
      }
    } catch (InterruptedException _) {
      // Derby interrupts the threads that are using it when it shuts down after a full disk. The
      // application goes on then, so the interrupt only shortens this pause.
      checkRunning();
    }
  }

  /** Tells all tasks to end, and waits for those that are running. */
  public void stop() {
    stop.countDown();
    unboundedPools.forEach(ExecutorService::shutdown);
    pools.forEach(ExecutorService::shutdown);
    try {
      for (ExecutorService pool : pools) {
        if (!pool.awaitTermination(STOP_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
          LOG.warning("A worker did not end in time; its work goes on after the next start");
        }
      }
    } catch (InterruptedException _) {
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
