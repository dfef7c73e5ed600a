package org.tallyhouse.platform.server;

import static java.util.Objects.requireNonNullElse;

import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Inject;
import java.util.logging.Logger;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.Stopping;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseFailure;

/** Starts the application before the container lets any request or message in, and stops it. */
@Singleton
@Startup
@TransactionManagement(TransactionManagementType.BEAN)
public class Lifecycle {
  private static final Logger LOG = Logger.getLogger(Lifecycle.class.getName());

  @Inject private BeanManager beans;
  @Inject @Any private Instance<Object> instances;

  @PostConstruct
  void start() {
    try {
      instances
          .handlesStream()
          .filter(handle -> handle.getBean().getStereotypes().contains(Service.class))
          .forEach(Instance.Handle::get);
      beans.getEvent().fire(new Starting());
    } catch (RuntimeException e) {
      LOG.severe("Tallyhouse cannot start. " + reason(e));
      if (Boolean.getBoolean("tallyhouse.owns.process")) {
        exit();
      }
      throw e;
    }
  }

  /**
   * Ends the process, since a server without its application would still look alive to a service
   * manager. This uses another thread, because the shutdown waits for this start to end.
   */
  @SuppressWarnings("SystemExitOutsideMain")
  private static void exit() {
    new Thread(() -> System.exit(1), "tallyhouse-exit").start();
  }

  private static String reason(Throwable failure) {
    Throwable cause = failure;
    while (!(cause instanceof BadSetting || cause instanceof DatabaseFailure)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause instanceof DatabaseFailure
        ? "The database (TALLYHOUSE_DB_URL, or the one in the home folder) says: "
            + cause.getMessage()
        : requireNonNullElse(cause.getMessage(), cause.toString());
  }

  @PreDestroy
  void stop() {
    beans.getEvent().fire(new Stopping());
    instances.select(Workers.class).get().stop();
  }
}
