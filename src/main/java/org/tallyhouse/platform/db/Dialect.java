package org.tallyhouse.platform.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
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
          "--",
          "derby",
          "");
    }

    // When Derby cannot write to its disk, it opens read-only. Reads would then miss the commits
    // that are only in its log.
    @Override
    void prepare(Connection connection) throws SQLException {
      if (connection.isReadOnly()) {
        throw new SQLException("Derby has opened read-only", "25502");
      }
    }

    // Derby's lock table does not tell whose transaction is whose, so any waiter counts.
    @Override
    boolean holdsOthersUp(Transaction tx, String token) {
      return tx.number("SELECT COUNT(*) FROM SYSCS_DIAG.LOCK_TABLE WHERE state = 'WAIT'") > 0;
    }

    // Embedded Derby runs in this process, and so shares its clock.
    @Override
    public Instant now(Transaction tx) {
      return Instant.now();
    }

    // Derby could not renew a lease whose row is locked, so the row is locked only at the end.
    @Override
    boolean beginFenced(Transaction tx, String lockName, String token) {
      return selectsLease(tx, "SELECT token" + OF_LEASE, lockName, token);
    }

    @Override
    boolean endFenced(Transaction tx, String lockName, String token) {
      return selectsLease(tx, "SELECT token" + OF_LEASE + " WITH RS", lockName, token);
    }

    // An embedded database freezes together with its only server, so nobody is held up.
    @Override
    void limitWaits(Transaction tx, Duration limit) {}

    // An open transaction has not locked its lease yet, and will fail when it tries to.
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
          "",
          "derby",
          "--");
    }

    @Override
    void prepare(Connection connection) throws SQLException {
      limitSilence(connection, LONGEST_SILENCE);
      PostgresqlDriver.setTimeoutsOnce(connection);
    }

    @Override
    void prepareForMigration(Connection connection) throws SQLException {
      limitSilence(connection, Duration.ZERO);
      PostgresqlDriver.liftLockTimeout(connection);
    }

    @Override
    void limitSilence(Connection connection, Duration limit) throws SQLException {
      connection.setNetworkTimeout(
          Runnable::run, (int) Math.min(limit.toMillis(), Integer.MAX_VALUE));
    }

    @Override
    void limitLockWait(Statement statement) throws SQLException {
      statement.setQueryTimeout(PostgresqlDriver.LOCK_TIMEOUT_SECONDS);
    }

    // A backend that is busy would not notice that its client has gone, and would keep its locks.
    @Override
    void cancelStatement(Connection connection) throws SQLException {
      PostgresqlDriver.cancelStatement(connection);
    }

    @Override
    boolean holdsOthersUp(Transaction tx, String token) {
      String sql =
          """
          SELECT COUNT(*) FROM pg_locks waiter, pg_stat_activity holder
          WHERE NOT waiter.granted AND holder.application_name = ?
            AND holder.pid = ANY (pg_blocking_pids(waiter.pid))\
          """;
      return tx.number(sql, token) > 0;
    }

    @Override
    public Instant now(Transaction tx) {
      return tx.one("SELECT clock_timestamp()", row -> row.getObject(1, OffsetDateTime.class))
          .orElseThrow()
          .toInstant();
    }

    // Locks the lease's row against deletion, which still lets it be renewed. The transaction is
    // labelled with the token, so that the next holder can abort it. It therefore needs no idle
    // limit.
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
                 set_config('lock_timeout', ?, true)\
          """,
          _ -> {},
          Long.toString(limit.toMillis()),
          Long.toString(limit.toMillis() * 2));
    }

    // A role needs no privilege to end its own sessions.
    @Override
    void abortTransactionsOf(Transaction tx, String token) {
      tx.each(
          """
          SELECT pg_terminate_backend(pid) FROM pg_stat_activity
          WHERE application_name = ? AND usename = current_user\
          """,
          _ -> {},
          token);
    }

    @Override
    void serializeLockers(Transaction tx, String resource) {
      tx.each(
          "SELECT pg_advisory_xact_lock('object_lock'::regclass::integer, ?)",
          _ -> {},
          resource.hashCode());
    }
  };

  /**
   * The socket timeout of a transaction. It is the last resort for one dead connection to a server
   * that still answers the {@link Heartbeat}.
   */
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(5);

  private static final String OF_LEASE = " FROM object_lock WHERE lock_name = ? AND token = ?";

  static Dialect of(Connection connection) throws SQLException {
    return connection.getMetaData().getURL().startsWith("jdbc:derby:") ? DERBY : POSTGRESQL;
  }

  /**
   * The placeholders of migrations. {@code bytewise} follows a VARCHAR that is sorted or compared,
   * so that the server's locale has no say; {@code bytes} is a short binary that can be indexed.
   * {@code postgresql} starts a line that only PostgreSQL is to run, and {@code derby} one for
   * Derby.
   */
  abstract Map<String, String> placeholders();

  /** Readies a connection for a transaction, or refuses it. */
  abstract void prepare(Connection connection) throws SQLException;

  /** Lets a connection's statements take as long as they need. */
  void prepareForMigration(Connection connection) throws SQLException {}

  /** Sets a connection's socket timeout, if it has a socket. Zero means none. */
  void limitSilence(Connection connection, Duration limit) throws SQLException {}

  /** Limits a statement's whole wait for a lock, unless the database does that itself. */
  void limitLockWait(Statement statement) throws SQLException {}

  /** Stops the statement that another thread is running, if the database can. */
  void cancelStatement(Connection connection) throws SQLException {}

  /** Whether anybody is waiting for a lock of the transactions that are open under a lease. */
  abstract boolean holdsOthersUp(Transaction tx, String token);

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

  /** Whether a query waits for the transactions that have changed its rows. */
  public boolean readersWait() {
    return this == DERBY;
  }

  /** Whether a connection holds on to the {@link LargeValues} that have passed through it. */
  boolean keepsLargeValues() {
    return this == DERBY;
  }

  boolean hasRegularExpressions() {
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
    return tx.one(sql, _ -> true, lockName, token).isPresent();
  }

  /** Keeps a short transaction from holding up other servers for long, should this one freeze. */
  abstract void limitWaits(Transaction tx, Duration limit);

  /** Rolls back the transactions that are open under a lease, which frees their rows. */
  abstract void abortTransactionsOf(Transaction tx, String token);

  /** Waits until no other open transaction has called this for the same resource. */
  abstract void serializeLockers(Transaction tx, String resource);
}
