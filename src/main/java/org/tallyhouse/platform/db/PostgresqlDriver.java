package org.tallyhouse.platform.db;

import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** What only PostgreSQL's own driver can do or tell. */
final class PostgresqlDriver {
  private PostgresqlDriver() {}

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
