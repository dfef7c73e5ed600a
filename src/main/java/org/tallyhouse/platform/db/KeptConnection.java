package org.tallyhouse.platform.db;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Proxies;

/**
 * The connection that a thread keeps between short transactions. Taking one from the pool, which
 * tests it, costs about as much as such a transaction. It is kept only for a moment, so that others
 * get their turn and one that has lain idle is tested again.
 */
final class KeptConnection implements AutoCloseable {
  private static final Duration MOMENT = Duration.ofMillis(100);
  private static final ThreadLocal<@Nullable KeptConnection> OF_THREAD = new ThreadLocal<>();

  private final DataSource pool;
  private @Nullable Connection connection;
  private long takenAt;
  private boolean inUse;

  /** Begins to keep the current thread's connections, until this is closed. */
  KeptConnection(DataSource pool) {
    this.pool = pool;
    OF_THREAD.set(this);
  }

  /** The pool as JPA is to see it. */
  static DataSource around(DataSource pool) {
    return Proxies.of(
        DataSource.class,
        (proxy, method, arguments) -> {
          KeptConnection kept = OF_THREAD.get();
          boolean lends =
              kept != null
                  && !kept.inUse
                  && kept.pool.equals(pool)
                  && method.getName().equals("getConnection");
          return lends ? requireNonNull(kept).lend() : Proxies.pass(pool, method, arguments);
        });
  }

  /** After a failure, which may have been the connection's. */
  static void giveUp() {
    KeptConnection kept = OF_THREAD.get();
    if (kept != null && !kept.inUse) {
      kept.giveBack();
    }
  }

  private Connection lend() throws SQLException {
    giveBackIfDue();
    if (connection == null) {
      connection = pool.getConnection();
      takenAt = System.nanoTime();
    }
    Connection lent = connection;
    inUse = true;
    return Proxies.of(
        Connection.class,
        (proxy, method, arguments) -> {
          if (!method.getName().equals("close")) {
            return Proxies.pass(lent, method, arguments);
          }
          inUse = false;
          giveBackIfDue();
          return null;
        });
  }

  private void giveBackIfDue() {
    if (System.nanoTime() - takenAt > MOMENT.toNanos()) {
      giveBack();
    }
  }

  private void giveBack() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      // It has no transaction, and the pool drops a connection that is broken.
      Logger.getLogger(KeptConnection.class.getName()).log(Level.FINE, "Closing failed", e);
    } finally {
      connection = null;
    }
  }

  @Override
  public void close() {
    OF_THREAD.remove();
    giveBack();
  }
}
