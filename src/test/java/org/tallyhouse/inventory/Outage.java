package org.tallyhouse.inventory;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.tallyhouse.platform.Proxies;

/** Stands between the code and a real database, and cuts the line when a test says so. */
public final class Outage {
  private final AtomicInteger commitsUntilCut = new AtomicInteger(-1);
  private final AtomicInteger refusals = new AtomicInteger();
  private volatile boolean down;

  public void begin() {
    down = true;
  }

  /**
   * Begins after so many more commits, the last of which succeeds while its caller sees an error.
   */
  public void beginAfterCommits(int commits) {
    commitsUntilCut.set(commits);
  }

  public void end() {
    commitsUntilCut.set(-1);
    down = false;
  }

  /** How many calls have failed so far. */
  public int refusals() {
    return refusals.get();
  }

  DataSource around(DataSource real) {
    return around(DataSource.class, real);
  }

  private <T> T around(Class<T> type, T real) {
    return Proxies.of(
        type,
        (_, method, arguments) -> {
          boolean commit = method.getName().equals("commit");
          if (down && (commit || method.getName().matches("getConnection|prepareStatement"))) {
            throw refusal();
          }
          Object result = Proxies.pass(real, method, arguments);
          if (commit && commitsUntilCut.decrementAndGet() == 0) {
            down = true;
            throw refusal();
          }
          return method.getReturnType() == Connection.class
              ? around(Connection.class, (Connection) result)
              : result;
        });
  }

  private SQLException refusal() {
    refusals.incrementAndGet();
    return new SQLException("The connection was lost", "08006");
  }
}
