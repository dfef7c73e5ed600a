package org.tallyhouse.broker;

import static java.util.Objects.requireNonNull;

import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterAssociation;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The administered object at which the application plugs in its check of passwords. The adapter and
 * the application cannot see each other's classes, so the check is made of the JDK's types.
 *
 * <p>It takes a user and a password, and may take seconds. If they may send stock, it returns the
 * name that their loads are stored under, and a test of whether that login still holds.
 */
public final class LoginCheckSocket
    implements Consumer<BiFunction<String, String, Optional<Map.Entry<String, BooleanSupplier>>>>,
        ResourceAdapterAssociation {
  private @Nullable BrokerAdapter adapter;

  @Override
  public void accept(
      BiFunction<String, String, Optional<Map.Entry<String, BooleanSupplier>>> check) {
    requireNonNull(adapter)
        .logins()
        .checkWith((user, password) ->
            check
                .apply(user, password)
                .map(login -> new Logins.Login(login.getKey(), login.getValue())));
  }

  @Override
  public @Nullable ResourceAdapter getResourceAdapter() {
    return adapter;
  }

  @Override
  public void setResourceAdapter(ResourceAdapter adapter) {
    this.adapter = (BrokerAdapter) adapter;
  }
}
