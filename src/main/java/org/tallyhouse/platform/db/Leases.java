package org.tallyhouse.platform.db;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Settings;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.Workers;

/**
 * Named locks in the table object_lock, which pass to another holder when theirs stops renewing.
 */
@Service
public final class Leases {
  private static final String DELETE_EXPIRED =
      "DELETE FROM object_lock WHERE lock_name = ? AND expires_at < ?";
  private static final String EXISTS = "SELECT 1 FROM object_lock WHERE lock_name = ?";
  private static final String INSERT =
      "INSERT INTO object_lock (lock_name, holder, token, expires_at) VALUES (?, ?, ?, ?)";
  private static final String RENEW =
      "UPDATE object_lock SET expires_at = ? WHERE lock_name = ? AND token = ?";
  private static final String CHECK = "SELECT 1 FROM object_lock WHERE lock_name = ? AND token = ?";
  private static final String RELEASE = "DELETE FROM object_lock WHERE lock_name = ? AND token = ?";

  private final Database database;
  private final Workers workers;
  private final Duration term;
  private final String holder = ManagementFactory.getRuntimeMXBean().getName();
  private final Set<Lease> held = ConcurrentHashMap.newKeySet();

  @Inject
  public Leases(Database database, Workers workers, Settings settings) {
    this.database = database;
    this.workers = workers;
    this.term = settings.duration("tallyhouse.lease", Duration.ofSeconds(30));
  }

  /** Starts renewing, before any feature starts. */
  public void start(@Observes @Priority(0) Starting event) {
    if (database.dialect() == Dialect.DERBY) {
      // No other process can have this database open, so every holder is dead.
      database.run(tx -> tx.update("DELETE FROM object_lock"));
    }
    workers.every("leases", term.dividedBy(4), this::renew);
  }

  /** Takes a lock, unless a live holder has it. */
  public Optional<Lease> acquire(String name) {
    Lease lease = new Lease(name);
    boolean taken =
        database.get(
            tx -> {
              Instant now = tx.dialect().now(tx);
              tx.update(DELETE_EXPIRED, name, now);
              return tx.number(EXISTS, name) == 0
                  && tx.update(INSERT, name, holder, lease.token, now.plus(term)) == 1;
            });
    if (!taken) {
      return Optional.empty();
    }
    held.add(lease);
    return Optional.of(lease);
  }

  private void renew() {
    for (Lease lease : held) {
      database.run(
          tx -> tx.update(RENEW, tx.dialect().now(tx).plus(term), lease.name, lease.token));
    }
  }

  /** Thrown at a holder whose lock has passed to another. */
  public static final class Lost extends RuntimeException {
    private static final long serialVersionUID = 1;

    Lost(String name) {
      super("The lock " + name + " has passed to another holder");
    }
  }

  /** A lock that is held, and renewed until it is closed. */
  public final class Lease implements AutoCloseable {
    private final String name;
    private final String token = UUID.randomUUID().toString();

    private Lease(String name) {
      this.name = name;
    }

    /** Call last in a transaction: it then commits only while this lease still holds. */
    public void check(Transaction tx) {
      if (tx.number(CHECK + tx.dialect().sharedLock(), name, token) == 0) {
        throw new Lost(name);
      }
    }

    @Override
    public void close() {
      held.remove(this);
      database.run(tx -> tx.update(RELEASE, name, token));
    }
  }
}
