package org.tallyhouse.platform.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.TransactionState;

/** What only PostgreSQL's own driver can do or tell. */
final class PostgresqlDriver {
  static final int LOCK_TIMEOUT_SECONDS = 15;

  /**
   * The first frees the rows that a frozen server holds, and the second tells a caller to try
   * again. A value from the URL, the role or the server's configuration is left as it is.
   */
  private static final String SET_TIMEOUTS =
      """
      SELECT set_config(name, wanted, false)
      FROM (VALUES ('idle_in_transaction_session_timeout', '60s'), ('lock_timeout', '%ds'))
        AS timeouts (name, wanted)
      WHERE current_setting(name) = '0'\
      """
          .formatted(LOCK_TIMEOUT_SECONDS);

  /** The physical connections that have their timeouts. The pool wraps them anew for each use. */
  private static final Set<QueryExecutor> WITH_TIMEOUTS =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private PostgresqlDriver() {}

  /** Uses a statement and not the start-up parameter "options", because PgBouncer refuses that. */
  static void setTimeoutsOnce(Connection connection) throws SQLException {
    QueryExecutor physical = physical(connection);
    if (!WITH_TIMEOUTS.contains(physical)) {
      executeAndCommit(connection, SET_TIMEOUTS);
      WITH_TIMEOUTS.add(physical);
    }
  }

  /** Lifts the limit until the connection is next used for a {@link Transaction}. */
  static void liftLockTimeout(Connection connection) throws SQLException {
    WITH_TIMEOUTS.remove(physical(connection));
    executeAndCommit(connection, "RESET lock_timeout");
  }

  private static void executeAndCommit(Connection connection, String sql) throws SQLException {
    connection.setAutoCommit(true);
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  static void cancelStatement(Connection connection) throws SQLException {
    physical(connection).sendQueryCancel();
  }

  private static QueryExecutor physical(Connection connection) throws SQLException {
    return connection.unwrap(BaseConnection.class).getQueryExecutor();
  }

  /** Begins a COPY. The transaction must have run a statement already. */
  static CopyIn copy(Transaction tx, String sql) throws SQLException {
    return tx.connection().unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
  }

  /**
   * After any SQL error, even one that was caught, PostgreSQL turns the commit into a silent
   * rollback. This throws instead.
   */
  static void requireCommittable(Transaction tx) {
    try {
      if (tx.connection().unwrap(BaseConnection.class).getTransactionState()
          == TransactionState.FAILED) {
        throw new SQLException(
            "A statement failed and its error was caught, but PostgreSQL has aborted the transaction",
            "25P02");
      }
    } catch (SQLException e) {
      throw new DatabaseFailure(e);
    }
  }
}
