package org.tallyhouse.access.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.Database;

/** Checks a name and password. Repeated failures are answered more and more slowly. */
@Service
public class Authenticator {
  private static final int FREE_FAILURES = 2;
  private static final Duration DELAY_STEP = Duration.ofMillis(250);
  private static final int MAX_DELAY_STEPS = 8;

  private final Passwords passwords;
  private final Workers workers;
  private final String cacheKey = UUID.randomUUID().toString();

  /** Users are cached briefly, so a change on any server takes effect within two seconds. */
  private final LoadingCache<String, Optional<User>> users;

  /** Caches the slow password check. The key is an HMAC of the stored hash and the password. */
  private final Cache<String, Boolean> verdicts =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterWrite(Duration.ofMinutes(5)).build();

  private final Cache<String, AtomicInteger> failures =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterAccess(Duration.ofMinutes(10)).build();

  /** Delayed callers hold request threads, so only a few are kept waiting. */
  private final Semaphore delayed = new Semaphore(8);

  @Inject
  Authenticator(Database database, Passwords passwords, Workers workers) {
    this.passwords = passwords;
    this.workers = workers;
    this.users =
        Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofSeconds(2))
            .build(name -> database.get(tx -> tx.find(User.class, name)));
  }

  /** The caller of an HTTP Authorization header, which must be Basic. */
  public Caller authenticateBasic(@Nullable String header) {
    if (header == null || !header.regionMatches(true, 0, "Basic ", 0, 6)) {
      throw new Refusal(Refusal.Kind.UNAUTHENTICATED, "Send a user and password by HTTP Basic.");
    }
    try {
      byte[] decoded = Base64.getDecoder().decode(header.substring(6).strip());
      String[] parts = new String(decoded, UTF_8).split(":", 2);
      return authenticate(parts[0], parts.length > 1 ? parts[1] : "");
    } catch (IllegalArgumentException _) {
      throw wrong();
    }
  }

  /** The caller with this name and password, or a {@link Refusal}. */
  public Caller authenticate(String name, String password) {
    return userWith(name, password).asCaller();
  }

  /** For a call that waits: tests whether its caller still has today's password and rights. */
  public BooleanSupplier stillHolds(Caller caller) {
    Optional<String> password = users.get(caller.name()).map(User::passwordHash);
    return () ->
        users
            .get(caller.name())
            .filter(user ->
                password.equals(Optional.of(user.passwordHash())) && user.asCaller().equals(caller))
            .isPresent();
  }

  /** The user with this name and password, as they were up to two seconds ago. */
  User userWith(String name, String password) {
    if (!Users.NAME.matcher(name).matches() || password.length() > Users.MAX_PASSWORD_LENGTH) {
      throw wrong();
    }
    Optional<User> user = users.get(name);
    String stored = user.map(User::passwordHash).orElse(name);
    String key =
        new HmacUtils(HmacAlgorithms.HMAC_SHA_256, cacheKey).hmacHex(stored + ":" + password);
    if (verdicts.get(key, _ -> verify(user, password))) {
      return user.orElseThrow();
    }
    delay(failures.get(name, _ -> new AtomicInteger()).incrementAndGet());
    throw wrong();
  }

  /** A user as they were up to two seconds ago. */
  Optional<User> find(String name) {
    return users.get(name);
  }

  private boolean verify(Optional<User> user, String password) {
    if (user.isEmpty()) {
      // Hash anyway, so that the response time does not reveal whether the user exists.
      passwords.hash(password);
      return false;
    }
    return passwords.matches(password, user.get().passwordHash());
  }

  void forget(String name) {
    users.invalidate(name);
    failures.invalidate(name);
  }

  private void delay(int failureCount) {
    if (failureCount <= FREE_FAILURES) {
      return;
    }
    if (!delayed.tryAcquire()) {
      throw new Refusal(Refusal.Kind.TOO_MANY, "Too many wrong passwords; try again later.");
    }
    try {
      workers.pause(
          DELAY_STEP.multipliedBy(Math.min(failureCount - FREE_FAILURES, MAX_DELAY_STEPS)));
    } finally {
      delayed.release();
    }
  }

  static Refusal wrong() {
    return new Refusal(Refusal.Kind.UNAUTHENTICATED, "The user or password is wrong.");
  }
}
