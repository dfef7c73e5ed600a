package org.tallyhouse.broker;

import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.activemq.artemis.core.server.ActiveMQServer;

/**
 * Starts the embedded broker again after it has stopped itself, which it does when it cannot write.
 * This has a thread of its own, because the adapter runs before the application and cannot see its
 * background runtime.
 */
final class BrokerKeeper {
  private static final Logger LOG = Logger.getLogger(BrokerKeeper.class.getName());
  private static final int PAUSE_SECONDS = 3;

  private final Callable<ActiveMQServer> starter;
  private final ScheduledExecutorService watch;
  private ActiveMQServer broker;

  /** Why the last restart failed, so that only a different failure is logged again. */
  private String lastFailure = "";

  @SuppressWarnings("FutureReturnValueIgnored") // The task catches all, and ends with its executor.
  BrokerKeeper(Callable<ActiveMQServer> starter) throws Exception {
    this.starter = starter;
    this.broker = starter.call();
    this.watch =
        Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "broker-keeper"));
    watch.scheduleWithFixedDelay(
        this::restartIfStopped, PAUSE_SECONDS, PAUSE_SECONDS, TimeUnit.SECONDS);
  }

  private synchronized void restartIfStopped() {
    if (watch.isShutdown() || broker.getState() != ActiveMQServer.SERVER_STATE.STOPPED) {
      return;
    }
    try {
      broker = starter.call();
      lastFailure = "";
      LOG.info("The embedded broker had stopped, and runs again.");
    } catch (Exception | Error e) {
      // Anything that escaped would cancel the schedule.
      LOG.log(
          e.toString().equals(lastFailure) ? Level.FINE : Level.WARNING,
          "The embedded broker cannot start again yet: " + e,
          e);
      lastFailure = e.toString();
    }
  }

  synchronized void stop() throws Exception {
    watch.shutdown();
    broker.stop();
  }
}
