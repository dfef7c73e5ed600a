package org.tallyhouse.platform.db;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Set;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Proxies;

/**
 * Lends a transaction's connection to its EntityManager. JPA accepts a connection only from a
 * DataSource, and then commits and closes it as its own. Those calls are ignored here, because the
 * {@link Transaction} makes them.
 */
final class BorrowedConnection implements DataSource {
  private static final Set<String> LEFT_TO_OWNER =
      Set.of("setAutoCommit", "commit", "rollback", "close");

  private final Connection borrowed;

  BorrowedConnection(Connection owned) {
    this.borrowed =
        Proxies.of(
            Connection.class,
            (_, method, arguments) ->
                LEFT_TO_OWNER.contains(method.getName())
                    ? null
                    : Proxies.pass(owned, method, arguments));
  }

  @Override
  public Connection getConnection() {
    return borrowed;
  }

  @Override
  public Connection getConnection(String user, String password) {
    return borrowed;
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return null;
  }

  @Override
  public void setLogWriter(PrintWriter writer) {}

  @Override
  public int getLoginTimeout() {
    return 0;
  }

  @Override
  public void setLoginTimeout(int seconds) {}

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    throw new SQLFeatureNotSupportedException();
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return false;
  }
}
