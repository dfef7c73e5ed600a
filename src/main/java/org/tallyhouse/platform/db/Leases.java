package org.tallyhouse.platform.db;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.lang.management.ManagementFactory;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Durations;
import org.tallyhouse.platform.values.Text;

/**
 * Named locks in the table object_lock, which pass to another holder when theirs stops renewing.
 */
@Service
public final class Leases {
  private static final String SELECT =
      "SELECT lock_name, holder, token, expires_at FROM object_lock";
  private static final String DELETE_EXPIRED =
      "DELETE FROM object_lock WHERE lock_name = ? AND expires_at < ?";
  private static final String INSERT =
      "INSERT INTO object_lock (lock_name, holder, token, expires_at) VALUES (?, ?, ?, ?)";
  private static final String RENEW =
      "UPDATE object_lock SET expires_at = ? WHERE lock_name = ? AND token = ?";
  private static final String CHECK =
      "SELECT %s FROM object_lock WHERE lock_name = ? AND token = ?";
  private static final String RELEASE = "DELETE FROM object_lock WHERE lock_name = ? AND token = ?";

  /** A lock, and the server that has it. */
  public record Held(String name, String holder, String token, Instant expiresAt) {}

  private final Database database;
  private final Workers workers;
  private final Duration term;
  private final String holder;
  private final String check;
  private final Set<Lease> held = ConcurrentHashMap.newKeySet();

  @Inject
  public Leases(Database database, Workers workers, Settings settings) {
    this.database = database;
    this.workers = workers;
    this.term = settings.value("tallyhouse.lease", Duration.ofSeconds(30), Leases::parseTerm);
    this.holder =
        settings.value(
            "tallyhouse.server.name",
            ManagementFactory.getRuntimeMXBean().getName(),
            name -> Text.identifier(name, 300));
    this.check = CHECK.formatted(database.dialect().labelWith("token"));
  }

  private static Duration parseTerm(String text) {
    Duration term = Durations.parse(text);
    if (term.toSeconds() < 1 || term.compareTo(Duration.ofHours(1)) > 0) {
      throw new BadValue("is not from one second (PT1S) to one hour");
    }
    return term;
  }

  /** Starts renewing, before any feature starts. */
  public void start(@Observes @Priority(0) Starting event) {
    if (database.dialect() == Dialect.DERBY) {
      // No other process can have this database open, so every holder is dead.
      database.run(tx -> tx.update("DELETE FROM object_lock"));
    }
    workers.every("leases", term.dividedBy(4), this::renew);
  }

  /** How long a server may be silent before it counts as dead. */
  public Duration term() {
    return term;
  }

  /** This server's name. It is for people: a lease is told by its token. */
  public String holder() {
    return holder;
  }

  /** Takes a lock, unless a live holder has it. The table's key settles a race for it. */
  public Optional<Lease> acquire(String name) {
    Lease lease = new Lease(name);
    return keepIf(
        briefly(
            tx ->
                evictDead(tx, tx.list(SELECT + " WHERE lock_name = ?", Leases::read, name))
                    && insert(tx, lease)),
        lease);
  }

  /**
   * Takes a lock, unless a live holder has one that excludes it.
   *
   * @param excludes which names cannot be held beside this one, itself among them
   */
  public Optional<Lease> acquire(String name, Predicate<String> excludes) {
    Lease lease = new Lease(name);
    Function<Transaction, List<Held>> rivals =
        tx -> all(tx).stream().filter(lock -> excludes.test(lock.name())).toList();
    boolean taken =
        briefly(tx -> evictDead(tx, rivals.apply(tx)))
            && briefly(
                tx -> {
                  tx.dialect().queueForLeases(tx);
                  return rivals.apply(tx).isEmpty() && insert(tx, lease);
                });
    return keepIf(taken, lease);
  }

  private boolean insert(Transaction tx, Lease lease) {
    return tx.update(INSERT, lease.name, holder, lease.token, expiry(tx)) == 1;
  }

  private Optional<Lease> keepIf(boolean taken, Lease lease) {
    if (!taken) {
      return Optional.empty();
    }
    held.add(lease);
    return Optional.of(lease);
  }

  /** The locks whose holders are alive. */
  public List<Held> live(Transaction tx) {
    Instant now = tx.dialect().now(tx);
    return all(tx).stream().filter(lock -> !lock.expiresAt().isBefore(now)).toList();
  }

  /** Removes the expired ones among some locks, and tells whether those were all of them. */
  private static boolean evictDead(Transaction tx, List<Held> locks) {
    for (Held lock : locks) {
      Instant now = tx.dialect().now(tx);
      if (!lock.expiresAt().isBefore(now)) {
        return false;
      }
      tx.dialect().abortLabelled(tx, lock.token());
      if (tx.update(DELETE_EXPIRED, lock.name(), now) == 0) {
        return false;
      }
    }
    return true;
  }

  private static List<Held> all(Transaction tx) {
    return tx.list(SELECT + " ORDER BY lock_name", Leases::read);
  }

  private static Held read(ResultSet row) throws SQLException {
    return new Held(
        row.getString(1), row.getString(2), row.getString(3), Micros.toInstant(row.getLong(4)));
  }

  private void renew() {
    for (Lease lease : held) {
      briefly(tx -> tx.update(RENEW, expiry(tx), lease.name, lease.token));
    }
  }

  private Instant expiry(Transaction tx) {
    return tx.dialect().now(tx).plus(term);
  }

  /**
   * Runs a short transaction that, if this server freezes in it, the database ends after a term.
   */
  public <T> T briefly(Function<Transaction, T> work) {
    return database.get(
        tx -> {
          tx.dialect().limitWaits(tx, term);
          return work.apply(tx);
        });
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

    public String token() {
      return token;
    }

    /**
     * As {@link Database#get}, for work that begins and commits only while this lease holds. If its
     * server freezes halfway, the next holder rolls it back.
     */
    public <T extends @Nullable Object> T get(Function<Transaction, T> work) {
      return database.get(
          tx -> {
            // Derby could not renew a lease that is locked, so there it is locked only at the end.
            boolean locksFirst = tx.dialect() == Dialect.POSTGRESQL;
            require(tx, locksFirst ? check + tx.dialect().sharedLock() : check);
            T result = work.apply(tx);
            if (locksFirst) {
              PostgresqlDriver.requireCommittable(tx);
            } else {
              check(tx);
            }
            return result;
          });
    }

    /** As {@link #get}, for work with no result. */
    public void run(Consumer<Transaction> work) {
      get(
          tx -> {
            work.accept(tx);
            return true;
          });
    }

    /** From here on, the transaction commits only while this lease still holds. */
    public void check(Transaction tx) {
      require(tx, check + tx.dialect().sharedLock());
    }

    private void require(Transaction tx, String sql) {
      if (tx.one(sql, row -> true, name, token).isEmpty()) {
        throw new Lost(name);
      }
    }

    /** Gives the lock up although transactions may be open under it. None of them commits. */
    public void revoke() {
      if (held.remove(this)) {
        briefly(
            tx -> {
              tx.dialect().abortLabelled(tx, token);
              return tx.update(RELEASE, name, token);
            });
      }
    }

    @Override
    public void close() {
      if (held.remove(this)) {
        briefly(tx -> tx.update(RELEASE, name, token));
      }
    }
  }
}
