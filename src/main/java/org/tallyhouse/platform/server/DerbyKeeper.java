package org.tallyhouse.platform.server;

import jakarta.annotation.Resource;
import jakarta.enterprise.event.Observes;
import java.sql.SQLException;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.Workers;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.db.Dialect;

/**
 * When its disk is full, Derby stops halfway or opens again read-only, and stays so. This shuts its
 * engine down until it opens whole, with the same recovery as after a crash.
 */
@Service
class DerbyKeeper {
  private static final Logger LOG = Logger.getLogger(DerbyKeeper.class.getName());

  @Resource(lookup = "jdbc/derbyShutdown", shareable = false)
  private DataSource shutdown;

  private int failures;

  void start(@Observes Starting event, Database database, Workers workers) {
    if (database.dialect() == Dialect.DERBY) {
      workers.every("derby-keeper", Duration.ofSeconds(1), () -> check(database));
    }
  }

  private void check(Database database) {
    try {
      database.requireWritable();
      failures = 0;
    } catch (DatabaseFailure e) {
      failures = e.isOverload() ? 0 : failures + 1;
      if (failures >= 2) {
        LOG.log(
            failures == 2 ? Level.WARNING : Level.FINE,
            "Derby is opened afresh. Is its disk full? " + e.getMessage());
        shutDown();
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
}
