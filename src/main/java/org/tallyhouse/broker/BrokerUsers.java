package org.tallyhouse.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Set;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager3;
import org.jspecify.annotations.Nullable;

/** The embedded broker's two users: the application, and feeder, who may only send to one queue. */
record BrokerUsers(String feederPassword, String applicationPassword)
    implements ActiveMQSecurityManager3 {
  static final String APPLICATION = "tallyhouse";
  private static final String FEEDER = "feeder";

  @Override
  public boolean validateUser(@Nullable String user, @Nullable String password) {
    return (FEEDER.equals(user) && same(feederPassword, password))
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
    boolean feeds = check == CheckType.SEND && EmbeddedBroker.SENDER_QUEUE.equals(address);
    return (feeds || APPLICATION.equals(user)) && validateUser(user, password) ? user : null;
  }

  private static boolean same(String expected, @Nullable String given) {
    return given != null && MessageDigest.isEqual(expected.getBytes(UTF_8), given.getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return "BrokerUsers";
  }
}
