package org.tallyhouse.platform.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Map;
import org.tallyhouse.platform.Micros;

/** What differs between the two databases. */
public enum Dialect {
  DERBY {
    @Override
    Map<String, String> placeholders() {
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

    /**
     * When Derby cannot write to its disk, it opens read-only. Reads would then miss the commits
     * that are only in its log.
     */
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

    /** Embedded Derby runs in this process, and so shares its clock. */
    @Override
    public Instant now(Transaction tx) {
      return Instant.now();
    }

    /** Derby could not renew a lease whose row is locked, so the row is locked only at the end. */
    @Override
    boolean beginFenced(Transaction tx, String lockName, String token) {
      return selectsLease(tx, "SELECT token" + OF_LEASE, lockName, token);
    }

    @Override
    boolean endFenced(Transaction tx, String lockName, String token) {
      return selectsLease(tx, "SELECT token" + OF_LEASE + " WITH RS", lockName, token);
    }

    /** An embedded database freezes together with its only server, so nobody is held up. */
    @Override
    void limitWaits(Transaction tx, Duration limit) {}

    /** An open transaction has not locked its lease yet, and will fail when it tries to. */
    @Override
    void abortTransactionsOf(Transaction tx, String token) {}

    @Override
    void serializeLockers(Transaction tx, String resource) {
      tx.update("LOCK TABLE object_lock IN EXCLUSIVE MODE");
    }
  },

  POSTGRESQL {
    @Override
    Map<String, String> placeholders() {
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

    /**
     * Locks the lease's row against deletion, which still lets it be renewed. The transaction is
     * labelled with the token, so that the next holder can abort it. It therefore needs no idle
     * limit.
     */
    @Override
    boolean beginFenced(Transaction tx, String lockName, String token) {
      String label =
          "SELECT set_config('application_name', token, true),"
              + " set_config('idle_in_transaction_session_timeout', '0', true)";
      return selectsLease(tx, label + OF_LEASE + " FOR KEY SHARE", lockName, token);
    }

    @Override
    boolean endFenced(Transaction tx, String lockName, String token) {
      PostgresqlDriver.requireCommittable(tx);
      return true;
    }

    @Override
    void limitWaits(Transaction tx, Duration limit) {
      tx.each(
          """
          SELECT set_config('idle_in_transaction_session_timeout', ?, true),
                 set_config('lock_timeout', ?, true)""",
          row -> {},
          Long.toString(limit.toMillis()),
          Long.toString(limit.toMillis() * 2));
    }

    /** A role needs no privilege to end its own sessions. */
    @Override
    void abortTransactionsOf(Transaction tx, String token) {
      tx.each(
          """
          SELECT pg_terminate_backend(pid) FROM pg_stat_activity
          WHERE application_name = ? AND usename = current_user""",
          row -> {},
          token);
    }

    @Override
    void serializeLockers(Transaction tx, String resource) {
      tx.each(
          "SELECT pg_advisory_xact_lock('object_lock'::regclass::integer, ?)",
          row -> {},
          resource.hashCode());
    }
  };

  private static final String OF_LEASE = " FROM object_lock WHERE lock_name = ? AND token = ?";

  static Dialect of(Connection connection) throws SQLException {
    return connection.getMetaData().getURL().startsWith("jdbc:derby:") ? DERBY : POSTGRESQL;
  }

  /**
   * The placeholders of migrations. {@code bytewise} follows a VARCHAR that is sorted or compared,
   * so that the server's locale has no say; {@code bytes} is a short binary that can be indexed.
   * {@code postgresql} starts a line that Derby is to skip.
   */
  abstract Map<String, String> placeholders();

  /** Refuses a transaction that would read outdated rows. */
  void requireCurrent(Transaction tx) {}

  /** Whether the database runs inside this server, so that no other server can be using it. */
  public boolean isEmbedded() {
    return this == DERBY;
  }

  /**
   * A starting server takes every heartbeat that expires before this time, in {@link Micros}, for
   * that of a dead server. No other server can be using an embedded database, so there all are
   * dead.
   */
  public long deadAtStartBefore(Transaction tx) {
    return isEmbedded() ? Long.MAX_VALUE : Micros.of(now(tx));
  }

  /** Whether one statement can take an array for each column. */
  boolean takesArrays() {
    return this == POSTGRESQL;
  }

  /** The database's time, which all servers share. */
  public abstract Instant now(Transaction tx);

  /**
   * Returns whether a lease still holds its lock, before work begins under it. If both this and
   * {@link #endFenced} return true, the lock cannot pass to another holder before the commit.
   */
  abstract boolean beginFenced(Transaction tx, String lockName, String token);

  /** Returns whether the work under a lease may commit. */
  abstract boolean endFenced(Transaction tx, String lockName, String token);

  private static boolean selectsLease(Transaction tx, String sql, String lockName, String token) {
    return tx.one(sql, row -> true, lockName, token).isPresent();
  }

  /** Keeps a short transaction from holding up other servers for long, should this one freeze. */
  abstract void limitWaits(Transaction tx, Duration limit);

  /** Rolls back the transactions that are open under a lease, which frees their rows. */
  abstract void abortTransactionsOf(Transaction tx, String token);

  /** Waits until no other open transaction has called this for the same resource. */
  abstract void serializeLockers(Transaction tx, String resource);
}
