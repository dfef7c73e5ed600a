package org.tallyhouse.testing;

import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager3;
import org.apache.commons.io.FileUtils;

/** An outside Artemis on loopback that knows nothing of Tallyhouse, as a new one does not. */
public final class BrokerProcess implements AutoCloseable {
  /** Liberty would take this for a cipher's name and a variable. */
  public static final String PASSWORD = "{a}broker\\${user.home}";

  private final Path folder;
  private final int port = Programs.freePort();
  private Process process;

  public BrokerProcess(Path folder) {
    this.folder = folder;
    FileUtils.deleteQuietly(folder.toFile());
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    start();
  }

  public static void main(String[] args) throws Exception {
    Configuration configuration =
        new ConfigurationImpl()
            .setJournalType(JournalType.NIO)
            .setMaxDiskUsage(-1)
            .setPopulateValidatedUser(true)
            .addAcceptorConfiguration("all", "tcp://127.0.0.1:" + args[1])
            .addAddressSetting(
                "#", new AddressSettings().setDeadLetterAddress(SimpleString.of("DLQ")));
    configuration.setBrokerInstance(new File(args[0]));
    ActiveMQServer server =
        ActiveMQServers.newActiveMQServer(configuration, null, new AnyUser(), true);
    server.start();
    while (server.isActive()) {
      Thread.sleep(200);
    }
    Runtime.getRuntime().halt(1);
  }

  private static final class AnyUser implements ActiveMQSecurityManager3 {
    @Override
    public String validateUser(String user, String password, RemotingConnection connection) {
      return validateUser(user, password) ? user : null;
    }

    @Override
    public String validateUserAndRole(
        String user,
        String password,
        Set<Role> roles,
        CheckType check,
        String address,
        RemotingConnection connection) {
      return validateUser(user, password, connection);
    }

    @Override
    public boolean validateUser(String user, String password) {
      return PASSWORD.equals(password);
    }

    @Override
    public boolean validateUserAndRole(
        String user, String password, Set<Role> roles, CheckType check) {
      return validateUser(user, password);
    }
  }

  public int port() {
    return port;
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  public void start() {
    try {
      Files.createDirectories(folder);
      process =
          new ProcessBuilder(
                  Programs.java(),
                  "-Xmx300m",
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  System.getProperty("java.class.path"),
                  getClass().getName(),
                  folder.toString(),
                  Integer.toString(port))
              .redirectErrorStream(true)
              .redirectOutput(folder.resolve("broker.log").toFile())
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
  }

  /** Ends it as kill -9 does. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
