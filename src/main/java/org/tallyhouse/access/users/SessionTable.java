package org.tallyhouse.access.users;

import jakarta.ws.rs.DELETE;
import java.time.Instant;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.tallyhouse.platform.db.Transaction;

/**
 * The table console_session. It stores only a hash of each token, so a copy of it opens no session.
 */
final class SessionTable {
  private static final String INSERT =
      "INSERT INTO console_session (token_hash, user_name, expires_at) VALUES (?, ?, ?)";
  private static final String USER =
      "SELECT user_name FROM console_session WHERE token_hash = ? AND expires_at > ?";
  private static final String DELETE = "DELETE FROM console_session WHERE ";

  private SessionTable() {}

  static void insert(Transaction tx, String token, String user, Instant expires) {
    tx.update(INSERT, hash(token), user, expires);
  }

  /** The name of a session's user, unless the session is unknown or has expired. */
  static Optional<String> userOf(Transaction tx, String token, Instant now) {
    return tx.one(USER, row -> row.getString(1), hash(token), now);
  }

  static void delete(Transaction tx, String token) {
    tx.update(DELETE + "token_hash = ?", hash(token));
  }

  static void deleteExpired(Transaction tx, Instant now) {
    tx.update(DELETE + "expires_at <= ?", now);
  }

  static void deleteAllOf(Transaction tx, String user) {
    tx.update(DELETE + "user_name = ?", user);
  }

  private static String hash(String token) {
    return DigestUtils.sha256Hex(token);
  }
}
