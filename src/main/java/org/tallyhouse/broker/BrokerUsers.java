package org.tallyhouse.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Set;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager3;
import org.jspecify.annotations.Nullable;

/**
 * The embedded broker's users: the application; feeder, who may only send to one queue; and
 * subscriber, who may only read the queues of subscriptions.
 */
record BrokerUsers(String feederPassword, String subscriberPassword, String applicationPassword)
    implements ActiveMQSecurityManager3 {
  static final String APPLICATION = "tallyhouse";
  private static final String FEEDER = "feeder";
  private static final String SUBSCRIBER = "subscriber";

  @Override
  public boolean validateUser(@Nullable String user, @Nullable String password) {
    return (FEEDER.equals(user) && same(feederPassword, password))
        || (SUBSCRIBER.equals(user) && same(subscriberPassword, password))
        || (APPLICATION.equals(user) && same(applicationPassword, password));
  }

  @Override
  public @Nullable String validateUser(
      String user, String password, RemotingConnection connection) {
    return validateUser(user, password) ? user : null;
  }

  @Override
  public boolean validateUserAndRole(
      String user, String password, Set<Role> roles, CheckType check) {
    return APPLICATION.equals(user) && validateUser(user, password);
  }

  @Override
  public @Nullable String validateUserAndRole(
      String user,
      String password,
      Set<Role> roles,
      CheckType check,
      String address,
      RemotingConnection connection) {
    boolean feeds =
        FEEDER.equals(user)
            && check == CheckType.SEND
            && EmbeddedBroker.SENDER_QUEUE.equals(address);
    boolean subscribes =
        SUBSCRIBER.equals(user)
            && (check == CheckType.CONSUME || check == CheckType.BROWSE)
            && !EmbeddedBroker.isOwn(address);
    return (feeds || subscribes || APPLICATION.equals(user)) && validateUser(user, password)
        ? user
        : null;
  }

  private static boolean same(String expected, @Nullable String given) {
    return given != null && MessageDigest.isEqual(expected.getBytes(UTF_8), given.getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return "BrokerUsers";
  }
}
