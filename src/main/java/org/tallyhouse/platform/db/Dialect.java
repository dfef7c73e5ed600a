package org.tallyhouse.platform.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Map;

/** All that differs between the two databases. */
public enum Dialect {
  DERBY {
    @Override
    Map<String, String> columnTypes() {
      return Map.of(
          "blob",
          "BLOB(64M)",
          "text",
          "CLOB(64M)",
          "bytes",
          "VARCHAR(2000) FOR BIT DATA",
          "bytewise",
          "",
          "postgresql",
          "--");
    }

    /** Derby that cannot write opens read-only, without the commits that are only in its log. */
    @Override
    void requireCurrent(Transaction tx) {
      try {
        if (tx.connection().isReadOnly()) {
          throw new SQLException("Derby has opened read-only", "25502");
        }
      } catch (SQLException e) {
        throw new DatabaseFailure(e);
      }
    }

    /** Embedded Derby has no clock but this process's. */
    @Override
    public Instant now(Transaction tx) {
      return Instant.now();
    }

    @Override
    public String sharedLock() {
      return " WITH RS";
    }

    // The database freezes with its only process, so there is nobody to free from it.
    @Override
    public void limitWaits(Transaction tx, Duration limit) {}

    @Override
    String labelWith(String column) {
      return column;
    }

    @Override
    void abortLabelled(Transaction tx, String label) {}

    @Override
    void queueForLeases(Transaction tx) {
      tx.update("LOCK TABLE object_lock IN EXCLUSIVE MODE");
    }
  },

  POSTGRESQL {
    @Override
    Map<String, String> columnTypes() {
      return Map.of(
          "blob",
          "BYTEA",
          "text",
          "TEXT",
          "bytes",
          "BYTEA",
          "bytewise",
          "COLLATE \"C\"",
          "postgresql",
          "");
    }

    @Override
    public Instant now(Transaction tx) {
      return tx.one("SELECT clock_timestamp()", row -> row.getObject(1, OffsetDateTime.class))
          .orElseThrow()
          .toInstant();
    }

    @Override
    public String sharedLock() {
      return " FOR KEY SHARE";
    }

    @Override
    public void limitWaits(Transaction tx, Duration limit) {
      tx.each(
          """
          SELECT set_config('idle_in_transaction_session_timeout', ?, true),
                 set_config('lock_timeout', ?, true)""",
          row -> {},
          Long.toString(limit.toMillis()),
          Long.toString(limit.toMillis() * 2));
    }

    @Override
    String labelWith(String column) {
      // Whoever takes the lease over ends the transaction, so it needs no time limit.
      return "set_config('application_name', "
          + column
          + ", true), set_config('idle_in_transaction_session_timeout', '0', true)";
    }

    /** A role needs no privilege to end its own sessions. */
    @Override
    void abortLabelled(Transaction tx, String label) {
      tx.each(
          """
          SELECT pg_terminate_backend(pid) FROM pg_stat_activity
          WHERE application_name = ? AND usename = current_user""",
          row -> {},
          label);
    }

    @Override
    void queueForLeases(Transaction tx) {
      tx.each("SELECT pg_advisory_xact_lock('object_lock'::regclass::bigint)", row -> {});
    }
  };

  static Dialect of(Connection connection) throws SQLException {
    return connection.getMetaData().getURL().startsWith("jdbc:derby:") ? DERBY : POSTGRESQL;
  }

  /**
   * The migrations' placeholders. {@code bytewise} follows a VARCHAR that is sorted or compared, so
   * that the server's locale has no say; {@code bytes} is a short binary that can be indexed.
   * {@code postgresql} starts a line that Derby is to skip.
   */
  abstract Map<String, String> columnTypes();

  /** Refuses a transaction that would read outdated rows. */
  void requireCurrent(Transaction tx) {}

  /** Whether one statement can take an array for each column. */
  boolean takesArrays() {
    return this == POSTGRESQL;
  }

  /** The database's time, which all servers share. */
  public abstract Instant now(Transaction tx);

  /** The end of a SELECT whose rows nobody may delete until this transaction ends. */
  public abstract String sharedLock();

  /** Keeps a short transaction from holding up other servers for long, should this one freeze. */
  public abstract void limitWaits(Transaction tx, Duration limit);

  /** An expression that selects a column, and labels the transaction with its value. */
  abstract String labelWith(String column);

  /** Rolls back other servers' transactions that carry a label, which frees their rows. */
  abstract void abortLabelled(Transaction tx, String label);

  /** Waits until no other transaction that has called this is open. */
  abstract void queueForLeases(Transaction tx);
}
