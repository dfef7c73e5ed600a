package org.tallyhouse.access.users;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.Permission;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;

/**
 * The console's sessions. They are stored in the database, so every server knows them and they
 * survive a restart.
 */
@Service
public class Sessions {
  public static final Duration LIFETIME = Duration.ofHours(12);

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
    User user = authenticator.userWith(name, password);
    Caller caller = user.asCaller();
    if (!caller.role().has(Permission.READ_ALL)) {
      throw new Refusal(
          Refusal.Kind.FORBIDDEN, "The role " + caller.role().label() + " has no console.");
    }
    String token = UUID.randomUUID().toString();
    database.run(tx -> {
      // The password may have been changed since it was checked, or the name given to another
      // user.
      Optional<String> hash = tx.lock(User.class, name).map(User::passwordHash);
      if (!hash.equals(Optional.of(user.passwordHash()))) {
        throw Authenticator.wrong();
      }
      SessionTable.deleteExpired(tx, clock.instant());
      SessionTable.insert(tx, token, caller.name(), clock.instant().plus(LIFETIME));
      audit.record(tx, caller, "log in", "user " + caller.name());
    });
    return token;
  }

  /** A session's user, with the role that they have now. */
  public Optional<Caller> find(String token) {
    return database
        .get(tx ->
            SessionTable.userOf(tx, token, clock.instant())
                .flatMap(name -> tx.find(User.class, name)))
        .map(User::asCaller)
        .filter(caller -> caller.role().has(Permission.READ_ALL));
  }

  public void close(String token) {
    database.run(tx -> SessionTable.delete(tx, token));
  }
}
