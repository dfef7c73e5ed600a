package org.tallyhouse.platform.concurrent;

import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * Runs background tasks so that no failure, not even an {@link Error}, ends their thread or their
 * schedule.
 *
 * <p>A task that is retried every second during an outage would flood the log. So each kind of
 * failure is logged once for each key, and again only after a task with that key has succeeded.
 */
final class Supervisor {
  private static final Logger LOG = Logger.getLogger(Supervisor.class.getName());

  /** Only bounds a chain of causes that runs in a circle. */
  private static final int MAX_CAUSES = 20;

  /** Enough to reach our own code from a check in the JDK, such as requireNonNull. */
  private static final int MAX_FRAMES = 3;

  private final UnaryOperator<String> failureMessage;
  private final Map<String, Set<String>> loggedKinds = new ConcurrentHashMap<>();

  /** Takes a function that says, for a key, how the log line of a failure begins. */
  Supervisor(UnaryOperator<String> failureMessage) {
    this.failureMessage = failureMessage;
  }

  void run(String key, Task task) {
    try {
      task.run();
      loggedKinds.remove(key);
    } catch (Workers.Stopped e) {
      LOG.log(Level.FINE, key, e);
    } catch (Throwable failure) {
      log(key, failure);
    }
  }

  private void log(String key, Throwable failure) {
    try {
      Set<String> logged = loggedKinds.computeIfAbsent(key, _ -> ConcurrentHashMap.newKeySet());
      String kind = kindOf(failure);
      Level level = failure instanceof Error ? Level.SEVERE : Level.WARNING;
      LOG.log(
          logged.contains(kind) ? Level.FINE : level,
          failureMessage.apply(key) + ": " + failure,
          failure);
      logged.add(kind);
    } catch (OutOfMemoryError _) {
      // The schedule must survive a heap that is too full even to log. The kind has not been
      // noted, so it is logged when it occurs again.
    }
  }

  /**
   * The types of a failure and its causes, with their SQL states and the places that threw them.
   * Messages are left out, because they hold ids and times that differ from one try to the next.
   */
  private static String kindOf(Throwable failure) {
    StringBuilder kind = new StringBuilder();
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++) {
      kind.append(cause.getClass().getName());
      if (cause instanceof SQLException sql) {
        kind.append(sql.getSQLState());
      }
      Stream.of(cause.getStackTrace()).limit(MAX_FRAMES).forEach(kind::append);
      cause = cause.getCause();
    }
    return kind.toString();
  }
}
