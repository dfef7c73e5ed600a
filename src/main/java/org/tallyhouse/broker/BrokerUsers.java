package org.tallyhouse.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.Channel;
import java.security.MessageDigest;
import java.util.Set;
import org.apache.activemq.artemis.core.protocol.core.CoreRemotingConnection;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager3;
import org.jspecify.annotations.Nullable;

/**
 * The embedded broker's users: the application; feeder and the application's integration users, who
 * may only send to one queue; and subscriber, who may only read the queues of subscriptions.
 */
record BrokerUsers(
    String feederPassword, String subscriberPassword, String applicationPassword, Logins logins)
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
      @Nullable String user, @Nullable String password, RemotingConnection connection) {
    if (validateUser(user, password)) {
      return user;
    }
    if (user == null
        || password == null
        || !(connection.getTransportConnection() instanceof NettyConnection transport)) {
      return null;
    }
    // The other protocols call this on a thread that serves many connections. LoginGate has checked
    // their password beforehand.
    boolean isLoggedIn =
        connection instanceof CoreRemotingConnection
            ? logIn(transport.getChannel(), user, password)
            : Logins.senderName(connection, user) != null;
    return isLoggedIn ? user : null;
  }

  /** Checks a password that is not one of the broker's own. This can take seconds. */
  boolean logIn(Channel channel, String user, String password) {
    if (isBuiltIn(user)) {
      logins.slowDown(user, password);
      return false;
    }
    return logins.logIn(channel, user, password);
  }

  /**
   * Whether a name is one of the broker's own. A user of the application cannot log in under it.
   */
  static boolean isBuiltIn(@Nullable String user) {
    return FEEDER.equals(user) || SUBSCRIBER.equals(user) || APPLICATION.equals(user);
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
    boolean sendsStock = check == CheckType.SEND && EmbeddedBroker.SENDER_QUEUE.equals(address);
    if (!isBuiltIn(user)) {
      return sendsStock && Logins.senderName(connection, user) != null ? user : null;
    }
    boolean feeds = FEEDER.equals(user) && sendsStock;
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
