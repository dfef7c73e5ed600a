package org.tallyhouse.platform.db;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.logging.Logger;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.settings.Settings;

/**
 * Notices a database server that has fallen silent, and then fails all work on it at once. A short
 * socket timeout could not tell that from a long statement, and would not end a blocked write.
 */
@Service
public final class Heartbeat {
  private static final Logger LOG = Logger.getLogger(Heartbeat.class.getName());

  /**
   * Silence is counted in checks and not read off a clock, so that a pause of this server is not
   * taken for one of the database.
   */
  private static final int SILENT_AFTER_CHECKS = 10;

  private final Database database;
  private final Workers workers;
  private final Duration timeout;
  private final DatabaseSession session;
  private int checksSinceAnswer;

  @Inject
  public Heartbeat(Database database, Workers workers, Settings settings) {
    this.database = database;
    this.workers = workers;
    this.timeout = settings.duration("tallyhouse.db.silence.timeout", Duration.ofSeconds(10));
    this.session = new DatabaseSession(database, Duration.ZERO, Connections.Priority.HEARTBEAT);
  }

  public void start(@Observes @Priority(0) Starting event) {
    if (!database.dialect().isEmbedded()) {
      Duration pause = timeout.dividedBy(SILENT_AFTER_CHECKS);
      Executor threads = workers.unboundedPool("db-abort");
      workers.every("db-heartbeat", pause, this::beat);
      workers.every("db-silence", pause, () -> check(threads));
    }
  }

  private void beat() {
    try {
      session.once(tx -> {
        // If only this connection is dead, there is time left to try another.
        tx.limitSilence(timeout.dividedBy(2));
        return tx.number("SELECT 1");
      });
      answered();
    } catch (DatabaseFailure e) {
      // An error such as "too many connections" is an answer too.
      if (!e.isConnectionFailure()) {
        answered();
      }
    }
  }

  private synchronized void answered() {
    if (checksSinceAnswer >= SILENT_AFTER_CHECKS) {
      LOG.info("The database answers again");
      database.connections().resume();
    }
    checksSinceAnswer = 0;
  }

  private synchronized void check(Executor threads) {
    if (++checksSinceAnswer == SILENT_AFTER_CHECKS) {
      LOG.warning(
          "The database has not answered for " + timeout + ". Callers are told to try again.");
    }
    // A connection that was just being opened is caught by a later check.
    if (checksSinceAnswer >= SILENT_AFTER_CHECKS) {
      database.connections().suspend(threads);
    }
  }
}
