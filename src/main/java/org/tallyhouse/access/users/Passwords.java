package org.tallyhouse.access.users;

import jakarta.inject.Inject;
import jakarta.security.enterprise.identitystore.Pbkdf2PasswordHash;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;

/** Hashes and checks passwords, one at a time, so that guessing cannot take every core. */
@Service
class Passwords {
  private static final int WAIT_SECONDS = 20;

  private final Pbkdf2PasswordHash pbkdf2;
  private final Semaphore permit = new Semaphore(1, true);

  @Inject
  Passwords(Pbkdf2PasswordHash pbkdf2) {
    this.pbkdf2 = pbkdf2;
    pbkdf2.initialize(
        Map.of(
            "Pbkdf2PasswordHash.Algorithm", "PBKDF2WithHmacSHA512",
            "Pbkdf2PasswordHash.Iterations", "210000"));
  }

  String hash(String password) {
    return oneAtATime(() -> pbkdf2.generate(password.toCharArray()));
  }

  boolean matches(String password, String hash) {
    return oneAtATime(() -> pbkdf2.verify(password.toCharArray(), hash));
  }

  private <T> T oneAtATime(Supplier<T> work) {
    try {
      if (permit.tryAcquire(WAIT_SECONDS, TimeUnit.SECONDS)) {
        try {
          return work.get();
        } finally {
          permit.release();
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    throw new Refusal(Refusal.Kind.BUSY, "Too many passwords are being checked; try again.");
  }
}
