package org.tallyhouse.access.users;

import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;

/**
 * The console's sessions. They are rows, so that any server knows them and a restart ends none.
 * Only a hash of each token is stored.
 */
@Service
public class Sessions {
  public static final Duration LIFETIME = Duration.ofHours(12);

  private static final String INSERT =
      "INSERT INTO console_session (token_hash, user_name, expires_at) VALUES (?, ?, ?)";
  private static final String USER =
      "SELECT user_name FROM console_session WHERE token_hash = ? AND expires_at > ?";
  private static final String DELETE = "DELETE FROM console_session WHERE ";

  private final Database database;
  private final Authenticator authenticator;
  private final AuditLog audit;
  private final Clock clock;

  @Inject
  Sessions(Database database, Authenticator authenticator, AuditLog audit, Clock clock) {
    this.database = database;
    this.authenticator = authenticator;
    this.audit = audit;
    this.clock = clock;
  }

  /** Checks a name and password, and returns the token of a new session. */
  public String open(String name, String password) {
    Caller caller = authenticator.authenticate(name, password);
    if (!caller.role().has(Permission.READ_ALL)) {
      throw new Refusal(
          Refusal.Kind.FORBIDDEN, "The role " + caller.role().label() + " has no console.");
    }
    String token = UUID.randomUUID().toString();
    database.run(
        tx -> {
          tx.update(DELETE + "expires_at <= ?", clock.instant());
          tx.update(INSERT, hash(token), caller.name(), clock.instant().plus(LIFETIME));
          audit.record(tx, caller, "log in", "user " + caller.name());
        });
    return token;
  }

  /** A session's user, with the role that they have now. */
  public Optional<Caller> find(String token) {
    return database
        .get(tx -> tx.one(USER, row -> row.getString(1), hash(token), clock.instant()))
        .flatMap(authenticator::current)
        .filter(caller -> caller.role().has(Permission.READ_ALL));
  }

  public void close(String token) {
    database.run(tx -> tx.update(DELETE + "token_hash = ?", hash(token)));
  }

  static void closeAllOf(Transaction tx, String name) {
    tx.update(DELETE + "user_name = ?", name);
  }

  private static String hash(String token) {
    return DigestUtils.sha256Hex(token);
  }
}
