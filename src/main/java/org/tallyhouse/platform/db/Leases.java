package org.tallyhouse.platform.db;

import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.values.Durations;
import org.tallyhouse.platform.values.Text;

/**
 * Named locks that all servers share. A holder renews its lock in the background. If it dies or
 * freezes for a whole term, another may take the lock, and the first can then no longer commit.
 */
@Service
public final class Leases {
  /** A lock, and the server that has it. */
  public record Held(String name, String holder, String token, Instant expiresAt) {}

  private final Database database;
  private final Workers workers;
  private final Duration term;
  private final String holder;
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
    if (database.dialect().isEmbedded()) {
      // No other process can have this database open, so every holder is dead.
      database.run(LockTable::deleteAll);
    }
    workers.every("leases", term.dividedBy(4), this::renew);
  }

  /** How long a server may be silent before it counts as dead. */
  public Duration term() {
    return term;
  }

  /** This server's name, for people to read. What identifies a lease is its token. */
  public String holder() {
    return holder;
  }

  /** Takes a lock, unless a live holder has it. */
  public Optional<Lease> acquire(String name) {
    return acquire(name, database.withoutReuse());
  }

  /** Takes a lock whose transactions all run in a session, unless a live holder has it. */
  public Optional<Lease> acquire(String name, DatabaseSession session) {
    return take(name, null, session);
  }

  /** Takes a lock on a range, unless a live holder has its name or a range that overlaps it. */
  public Optional<Lease> acquire(String name, LockRange range) {
    return take(name, range, database.withoutReuse());
  }

  private Optional<Lease> take(String name, @Nullable LockRange range, DatabaseSession session) {
    Lease lease = new Lease(name, UUID.randomUUID().toString(), session);
    if (!timeLimited(session).get(tx -> insert(tx, lease, range))) {
      return Optional.empty();
    }
    held.add(lease);
    return Optional.of(lease);
  }

  private boolean insert(Transaction tx, Lease lease, @Nullable LockRange range) {
    // The primary key settles a race for one name, but no constraint keeps ranges apart.
    if (range != null) {
      tx.dialect().serializeLockers(tx, range.resource());
    }
    Instant now = tx.dialect().now(tx);
    List<Held> conflicts = LockTable.conflicting(tx, lease.name, range);
    if (conflicts.stream().anyMatch(lock -> isLive(lock, now))) {
      return false;
    }
    for (Held expired : conflicts) {
      tx.dialect().abortTransactionsOf(tx, expired.token());
      if (!LockTable.deleteIfExpired(tx, expired.name(), now)) {
        return false;
      }
    }
    // Aborting a frozen holder can take a while, and must not shorten the new term.
    Instant start = conflicts.isEmpty() ? now : tx.dialect().now(tx);
    LockTable.insert(tx, new Held(lease.name, holder, lease.token, start.plus(term)), range);
    return true;
  }

  /** The locks whose holders are alive. */
  public List<Held> live(Transaction tx) {
    Instant now = tx.dialect().now(tx);
    return LockTable.all(tx).stream().filter(lock -> isLive(lock, now)).toList();
  }

  private static boolean isLive(Held lock, Instant now) {
    return !lock.expiresAt().isBefore(now);
  }

  private void renew() {
    for (Lease lease : held) {
      timeLimited()
          .run(tx -> LockTable.renew(tx, lease.name, lease.token, tx.dialect().now(tx).plus(term)));
    }
  }

  /**
   * Runs short transactions on rows that all servers need. If this server freezes in one, the
   * database ends it after a term, so that its row locks do not hold up the others. They may use
   * the connections that are kept back.
   */
  public Transactions timeLimited() {
    return timeLimited(database.reserved());
  }

  private Transactions timeLimited(Transactions transactions) {
    return new Transactions() {
      @Override
      public <T extends @Nullable Object> T get(Function<Transaction, T> work) {
        return transactions.get(tx -> {
          tx.dialect().limitWaits(tx, term);
          return work.apply(tx);
        });
      }
    };
  }

  /** Thrown at a holder whose lock has passed to another. */
  public static final class Lost extends RuntimeException {
    private static final long serialVersionUID = 1;

    Lost(String name) {
      super("The lock " + name + " has passed to another holder");
    }
  }

  /**
   * A lock that is held, and renewed until it is closed. Its transactions are fenced: they begin
   * and commit only while the lock is still this lease's, and otherwise throw {@link Lost}.
   */
  public final class Lease implements Transactions, AutoCloseable {
    private final String name;
    private final String token;
    private final DatabaseSession session;

    private Lease(String name, String token, DatabaseSession session) {
      this.name = name;
      this.token = token;
      this.session = session;
    }

    public String token() {
      return token;
    }

    /** The session of this lease, for reads that need no fence. Whoever opened it closes it. */
    public DatabaseSession session() {
      return session;
    }

    /** This lease's transactions in another session, for one of several threads that share it. */
    public Transactions in(DatabaseSession other) {
      return new Lease(name, token, other);
    }

    @Override
    public <T extends @Nullable Object> T get(Function<Transaction, T> work) {
      return session.get(tx -> {
        require(tx.dialect().beginFenced(tx, name, token));
        T result = work.apply(tx);
        require(tx.dialect().endFenced(tx, name, token));
        return result;
      });
    }

    private void require(boolean stillHeld) {
      if (!stillHeld) {
        throw new Lost(name);
      }
    }

    /** Whether anybody is waiting for a row that a transaction of this lease has locked. */
    public boolean holdsOthersUp() {
      return database.reserved().get(tx -> tx.dialect().holdsOthersUp(tx, token));
    }

    /** Gives the lock up although transactions may be open under it. None of them commits. */
    public void revoke() {
      release(tx -> tx.dialect().abortTransactionsOf(tx, token));
    }

    @Override
    public void close() {
      release(_ -> {});
    }

    private void release(Consumer<Transaction> first) {
      if (held.remove(this)) {
        timeLimited(session).run(first.andThen(tx -> LockTable.delete(tx, name, token)));
      }
    }
  }
}
