package org.tallyhouse.broker;

import io.netty.channel.Channel;
import io.netty.util.AttributeKey;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;

/**
 * Logs the application's users in, and closes their connections when a login no longer holds. A
 * connection's logins are kept on its channel, so that the broker can look them up without waiting.
 */
final class Logins implements AutoCloseable {
  /** Each check keeps a thread. A login beyond this number is refused, and can be tried again. */
  static final int MAX_AT_ONCE = 128;

  private static final Logger LOG = Logger.getLogger(Logins.class.getName());
  private static final AttributeKey<Map<String, Login>> BY_USER =
      AttributeKey.valueOf(Logins.class, "byUser");

  /** The broker listens before the application has started. A CORE client waits 30 seconds. */
  private static final int STARTUP_WAIT_SECONDS = 25;

  private static final int WATCH_MILLIS = 250;

  /**
   * A right password.
   *
   * @param senderName what the user's loads are stored under
   * @param holds false once the user is removed, or has another password or role
   */
  record Login(String senderName, BooleanSupplier holds) {}

  private final Set<Channel> channels = ConcurrentHashMap.newKeySet();
  private final Semaphore turns = new Semaphore(MAX_AT_ONCE);
  private final CountDownLatch plugged = new CountDownLatch(1);
  private final ExecutorService background =
      new ThreadPoolExecutor(
          0,
          MAX_AT_ONCE,
          10,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Thread.ofPlatform().name("broker-login").factory());
  private final ScheduledExecutorService watch =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("broker-login-watch").factory());
  private volatile BiFunction<String, String, Optional<Login>> check = (_, _) -> Optional.empty();

  @SuppressWarnings("FutureReturnValueIgnored") // The task catches all, and ends with its executor.
  void start() {
    watch.scheduleWithFixedDelay(
        () -> channels.forEach(Logins::closeIfRevoked),
        WATCH_MILLIS,
        WATCH_MILLIS,
        TimeUnit.MILLISECONDS);
  }

  /** Takes the application's check, which replaces that of an earlier deployment. */
  void checkWith(BiFunction<String, String, Optional<Login>> application) {
    check = application;
    plugged.countDown();
    // Their logins could only be tested by the deployment that has stopped.
    channels.forEach(Logins::cutOff);
  }

  /** The sender that a user of a connection is, or null if they are not logged in on it. */
  static @Nullable String senderName(RemotingConnection connection, @Nullable String user) {
    if (user == null || !(connection.getTransportConnection() instanceof NettyConnection netty)) {
      return null;
    }
    Map<String, Login> logins = netty.getChannel().attr(BY_USER).get();
    Login login = logins == null ? null : logins.get(user);
    return login == null ? null : login.senderName();
  }

  /** Checks a password, which can take seconds, and notes a right one on the channel. */
  @SuppressWarnings("FutureReturnValueIgnored") // It is the future that is listened to.
  boolean logIn(Channel channel, String user, String password) {
    Login login = ask(user, password, STARTUP_WAIT_SECONDS).orElse(null);
    if (login == null) {
      return false;
    }
    channel.attr(BY_USER).setIfAbsent(new ConcurrentHashMap<>());
    // An earlier login stays, so that its sessions are cut off when it no longer holds.
    channel.attr(BY_USER).get().putIfAbsent(user, login);
    if (channels.add(channel)) {
      channel.closeFuture().addListener(_ -> channels.remove(channel));
    }
    return true;
  }

  /** Takes as long over a wrong password of one of the broker's own users as over any other. */
  void slowDown(String user, String password) {
    if (ask(user, password, 0).isPresent()) {
      LOG.warning(
          "The user " + user + " cannot log in to the broker, which has its own of that name.");
    }
  }

  private Optional<Login> ask(String user, String password, int waitSeconds) {
    if (!turns.tryAcquire()) {
      return Optional.empty();
    }
    try {
      return plugged.await(waitSeconds, TimeUnit.SECONDS)
          ? check.apply(user, password)
          : Optional.empty();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } catch (RuntimeException e) {
      LOG.warning("A password cannot be checked, so its login to the broker is refused: " + e);
      return Optional.empty();
    } finally {
      turns.release();
    }
  }

  /** Runs a login on a thread of its own. Returns false if too many are under way. */
  boolean inBackground(Runnable login) {
    try {
      background.execute(login);
      return true;
    } catch (RejectedExecutionException _) {
      return false;
    }
  }

  private static void closeIfRevoked(Channel channel) {
    try {
      if (!channel.attr(BY_USER).get().values().stream()
          .allMatch(login -> login.holds().getAsBoolean())) {
        cutOff(channel);
      }
    } catch (RuntimeException | LinkageError e) {
      // While the database is away nobody can change a user, and the queue goes on taking messages.
      LOG.log(Level.FINE, "A login cannot be tested", e);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // With no login, it can send nothing until then.
  private static void cutOff(Channel channel) {
    channel.attr(BY_USER).get().clear();
    channel.close();
  }

  @Override
  public void close() {
    watch.shutdown();
    background.shutdown();
  }
}
