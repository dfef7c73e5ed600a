package org.tallyhouse.platform.db;

import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** What only PostgreSQL's own driver can do or tell. */
final class PostgresqlDriver {
  private PostgresqlDriver() {}

  /** Begins a COPY, in a transaction that has run a statement already. */
  static CopyIn copy(Transaction tx, String sql) throws SQLException {
    return tx.connection().unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
  }

  /** After an error that somebody has caught, a commit would roll back without a word. */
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
