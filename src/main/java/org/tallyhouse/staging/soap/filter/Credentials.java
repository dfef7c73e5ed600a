package org.tallyhouse.staging.soap.filter;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.access.users.Authenticator;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.staging.transaction.FaultCode;

/** Finds the caller of a request, by its UsernameToken or else by HTTP Basic. */
@Service
class Credentials {
  static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

  private final Authenticator authenticator;
  private final Clock clock;

  @Inject
  Credentials(Authenticator authenticator, Clock clock) {
    this.authenticator = authenticator;
    this.clock = clock;
  }

  Caller check(RequestHead head, @Nullable String authorization) {
    if (head.operation().startsWith("RequestSecurityToken")) {
      throw FaultCode.SECURE_CONVERSATION.because(
          "Secure conversation is not supported. On the WSHttpBinding, use the security mode"
              + " TransportWithMessageCredential and set EstablishSecurityContext to false.");
    }
    if (head.hasDigest()) {
      throw FaultCode.PASSWORD_DIGEST.because(
          "A PasswordDigest cannot be checked against a stored hash; send PasswordText over HTTPS.");
    }
    checkTimestamp(head);
    String user = head.user();
    if (user != null) {
      return authenticator.authenticate(Text.trim(user), head.password());
    }
    if (authorization == null) {
      throw FaultCode.AUTHENTICATION_FAILED.because(
          "Send a user and password, in a WS-Security UsernameToken or by HTTP Basic.");
    }
    return authenticator.authenticateBasic(authorization);
  }

  private void checkTimestamp(RequestHead head) {
    Instant now = clock.instant();
    Instant created = head.timestamp("Created");
    Instant expires = head.timestamp("Expires");
    boolean isExpired = expires != null && expires.isBefore(now.minus(CLOCK_SKEW));
    if (isExpired || (created != null && created.isAfter(now.plus(CLOCK_SKEW)))) {
      throw FaultCode.TIMESTAMP_EXPIRED.because(
          ("The Timestamp %s, and the server's time is %s. Set the sender's clock right, and send a"
                  + " new Timestamp with each call.")
              .formatted(
                  isExpired ? "expired at " + expires : "was created at " + created,
                  now.truncatedTo(ChronoUnit.SECONDS)));
    }
  }
}
