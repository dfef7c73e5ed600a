package org.tallyhouse.access.users;

import jakarta.annotation.Resource;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.tallyhouse.access.Role;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;

/** Lets integration users log in to the embedded broker, with the same check as over HTTP. */
@Service
public class BrokerLogins {
  private final Authenticator authenticator;

  /** The adapter's LoginCheckSocket, which explains these types. */
  @Resource(lookup = "broker/logins")
  private Consumer<BiFunction<String, String, Optional<Map.Entry<String, BooleanSupplier>>>> broker;

  @Inject
  BrokerLogins(Authenticator authenticator) {
    this.authenticator = authenticator;
  }

  void start(@Observes Starting event) {
    broker.accept(this::logIn);
  }

  private Optional<Map.Entry<String, BooleanSupplier>> logIn(String name, String password) {
    User user;
    try {
      user = authenticator.userWith(name, password);
    } catch (Refusal _) {
      return Optional.empty();
    }
    BooleanSupplier holds =
        () ->
            authenticator
                .find(name)
                .filter(now -> maySend(now) && now.passwordHash().equals(user.passwordHash()))
                .isPresent();
    return maySend(user)
        ? Optional.of(Map.entry(user.asCaller().senderName(), holds))
        : Optional.empty();
  }

  private static boolean maySend(User user) {
    return user.asCaller().role() == Role.INTEGRATION;
  }
}
