package org.tallyhouse.platform.server;

import jakarta.annotation.Resource;
import jakarta.enterprise.event.Observes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;

/**
 * Brings Derby back after a full disk. Derby then stops halfway, or reopens read-only, and stays
 * that way. This shuts its engine down, so that the next connection opens it with the same recovery
 * as after a crash. If that keeps failing although the disk has room again, it ends the server, for
 * the service manager to restart.
 */
@Service
class DerbyKeeper {
  private static final int MAX_FAILURES_WITH_ROOM = 10;
  private static final Logger LOG = Logger.getLogger(DerbyKeeper.class.getName());

  @Resource(lookup = "jdbc/derbyShutdown", shareable = false)
  private DataSource shutdown;

  private int failures;
  private int failuresWithRoom;

  void start(@Observes Starting event, Database database, Workers workers, Home home) {
    if (database.dialect().isEmbedded()) {
      workers.every("derby-keeper", Duration.ofSeconds(1), () -> check(database, home));
    }
  }

  private void check(Database database, Home home) {
    try {
      database.requireWritable();
      failures = 0;
      failuresWithRoom = 0;
    } catch (DatabaseFailure e) {
      failures = e.isOverload() ? 0 : failures + 1;
      if (failures >= 2) {
        LOG.log(
            failures == 2 ? Level.WARNING : Level.FINE,
            "Derby is opened afresh. Is its disk full? " + e.getMessage());
        shutDown();
        failuresWithRoom = hasRoom(home) ? failuresWithRoom + 1 : 0;
      }
      if (failuresWithRoom >= MAX_FAILURES_WITH_ROOM
          && Boolean.getBoolean("tallyhouse.owns.process")) {
        LOG.severe(
            "Derby cannot be opened again in this process. The server ends, to be started anew.");
        // An orderly end would wait for Derby.
        Runtime.getRuntime().halt(1);
      }
    }
  }

  private void shutDown() {
    try {
      shutdown.getConnection().close();
    } catch (SQLException e) {
      LOG.log(Level.FINE, "Derby reports a shutdown by throwing", e);
    }
  }

  private static boolean hasRoom(Home home) {
    Path probe = home.path().resolve("database/probe");
    try {
      try {
        Files.write(probe, new byte[1 << 20]);
      } finally {
        Files.deleteIfExists(probe);
      }
      return true;
    } catch (IOException _) {
      return false;
    }
  }
}
