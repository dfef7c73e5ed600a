package org.tallyhouse.platform.db;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;

/** The table object_lock, which has a row for each lease. */
final class LockTable {
  private static final String SELECT =
      "SELECT lock_name, holder, token, expires_at FROM object_lock";
  private static final String OVERLAPPING =
      " OR (resource_name = ? AND range_low <= ? AND range_high >= ?)";
  private static final String INSERT =
      """
      INSERT INTO object_lock
        (lock_name, holder, token, expires_at, resource_name, range_low, range_high)
      VALUES (?, ?, ?, ?, ?, ?, ?)\
      """;
  private static final String OWN = " WHERE lock_name = ? AND token = ?";

  private LockTable() {}

  static List<Leases.Held> all(Transaction tx) {
    return tx.list(SELECT + " ORDER BY lock_name", LockTable::read);
  }

  /** The locks, live or expired, that have a name or that overlap a range. */
  static List<Leases.Held> conflicting(Transaction tx, String name, @Nullable LockRange range) {
    String named = SELECT + " WHERE lock_name = ?";
    return range == null
        ? tx.list(named, LockTable::read, name)
        : tx.list(
            named + OVERLAPPING,
            LockTable::read,
            name,
            range.resource(),
            range.high(),
            range.low());
  }

  private static Leases.Held read(ResultSet row) throws SQLException {
    return new Leases.Held(
        row.getString(1), row.getString(2), row.getString(3), Micros.toInstant(row.getLong(4)));
  }

  static void insert(Transaction tx, Leases.Held lock, @Nullable LockRange range) {
    tx.update(
        INSERT,
        lock.name(),
        lock.holder(),
        lock.token(),
        lock.expiresAt(),
        range == null ? null : range.resource(),
        range == null ? null : range.low(),
        range == null ? null : range.high());
  }

  static void renew(Transaction tx, String name, String token, Instant expiresAt) {
    tx.update("UPDATE object_lock SET expires_at = ?" + OWN, expiresAt, name, token);
  }

  static void delete(Transaction tx, String name, String token) {
    tx.update("DELETE FROM object_lock" + OWN, name, token);
  }

  /** Returns false if the lock has been renewed or removed meanwhile. */
  static boolean deleteIfExpired(Transaction tx, String name, Instant now) {
    return tx.update("DELETE FROM object_lock WHERE lock_name = ? AND expires_at < ?", name, now)
        > 0;
  }

  static void deleteAll(Transaction tx) {
    tx.update("DELETE FROM object_lock");
  }
}
