package org.tallyhouse.broker;

import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.activemq.artemis.api.config.ActiveMQDefaultConfiguration;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptorFactory;
import org.apache.activemq.artemis.core.remoting.impl.netty.TransportConstants;
import org.apache.activemq.artemis.core.remoting.server.RemotingService;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;

/** Configures and starts the broker that runs inside the server. */
final class EmbeddedBroker {
  static final String SENDER_QUEUE = "LoadInventoryMismatch";
  private static final String FILE_QUEUE = "LoadInventoryFiles";
  static final QueueConfiguration SENDERS = queue(SENDER_QUEUE).setExclusive(true);
  static final QueueConfiguration FILES = queue(FILE_QUEUE);
  private static final int MEGABYTE = 1 << 20;

  /** Where outside senders connect. */
  record Listener(String host, int port, boolean tls, String keyStore, String keyStorePassword) {}

  private EmbeddedBroker() {}

  static ActiveMQServer start(File directory, Listener listener, BrokerUsers users)
      throws Exception {
    Configuration configuration =
        new ConfigurationImpl()
            .setName("tallyhouse")
            .setJournalType(JournalType.NIO)
            // The default of 3.3 ms suits spinning disks, and every commit would wait for it.
            .setJournalBufferTimeout_NIO(100_000)
            .setJournalPoolFiles(10)
            .setGlobalMaxSize(96 * MEGABYTE)
            // The default refuses messages on any disk that is 90% full, however large it is.
            .setMaxDiskUsage(-1)
            .setMinDiskFree(200 * MEGABYTE)
            .setJMXManagementEnabled(false)
            // A CORE login keeps one of these threads until its password is checked.
            .setThreadPoolMaxSize(
                ActiveMQDefaultConfiguration.getDefaultThreadPoolMaxSize() + Logins.MAX_AT_ONCE)
            .addAcceptorConfiguration("application", "vm://0")
            .addAcceptorConfiguration(acceptor(listener))
            .addQueueConfiguration(QueueConfiguration.of(SENDERS))
            .addQueueConfiguration(QueueConfiguration.of(FILES))
            .addAddressSetting("#", forSubscribers())
            .addAddressSetting(SENDER_QUEUE, whenFull(32, AddressFullMessagePolicy.PAGE))
            .addAddressSetting(FILE_QUEUE, whenFull(32, AddressFullMessagePolicy.BLOCK));
    configuration.setBrokerInstance(directory);
    configuration.registerBrokerPlugin(new SenderGate());
    configuration.registerBrokerPlugin(new AmqpMessages());
    configuration.registerBrokerPlugin(new ProtocolGates(users));

    ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration, null, users, true);
    server.getServiceRegistry().addIncomingInterceptor(new StompMessages());
    server.registerIOCriticalErrorListener((_, _, _) -> cutOffClients(server));
    server.start();
    if (!server.isActive() || !server.getRemotingService().getAcceptor("senders").isStarted()) {
      server.stop();
      throw new IOException("it cannot listen on " + listener.host() + ":" + listener.port());
    }
    return server;
  }

  /**
   * Artemis stops when a write fails. While it is stopping it would still acknowledge messages and
   * lose them, so its clients are disconnected first.
   */
  private static void cutOffClients(ActiveMQServer server) {
    RemotingService remoting = server.getRemotingService();
    if (remoting != null) {
      remoting
          .getConnections()
          .forEach(connection -> connection.getTransportConnection().forceClose());
    }
  }

  private static TransportConfiguration acceptor(Listener listener) {
    Map<String, Object> parameters = new HashMap<>();
    parameters.put(TransportConstants.HOST_PROP_NAME, listener.host());
    parameters.put(TransportConstants.PORT_PROP_NAME, listener.port());
    parameters.put(TransportConstants.PROTOCOLS_PROP_NAME, "CORE,AMQP,STOMP");
    // This is how STOMP clients name a queue.
    parameters.put("anycastPrefix", "/queue/");
    parameters.put(TransportConstants.STOMP_MAX_FRAME_SIZE, SenderGate.MAX_UTF8_BYTES);
    parameters.put("saslMechanisms", "PLAIN");
    // One sender's message id must not suppress another's message.
    parameters.put("amqpDuplicateDetection", false);
    if (listener.tls()) {
      parameters.put(TransportConstants.SSL_ENABLED_PROP_NAME, true);
      parameters.put(TransportConstants.KEYSTORE_PATH_PROP_NAME, listener.keyStore());
      parameters.put(TransportConstants.KEYSTORE_PASSWORD_PROP_NAME, listener.keyStorePassword());
    }
    return new TransportConfiguration(NettyAcceptorFactory.class.getName(), parameters, "senders");
  }

  private static QueueConfiguration queue(String name) {
    return QueueConfiguration.of(name).setRoutingType(RoutingType.ANYCAST);
  }

  private static AddressSettings settings() {
    // The broker never gives up on a message, because the MDB parks what it cannot use. The empty
    // addresses tell it that there is deliberately no dead-letter or expiry queue.
    return new AddressSettings()
        .setMaxDeliveryAttempts(-1)
        .setDeadLetterAddress(SimpleString.of(""))
        .setExpiryAddress(SimpleString.of(""))
        .setAutoCreateAddresses(false)
        .setAutoCreateQueues(false)
        .setAutoDeleteAddresses(false)
        .setAutoDeleteQueues(false);
  }

  /**
   * A subscription's queue is only a buffer. When it is full, the changes wait in the feed. Only
   * the application has the permission to create one.
   */
  private static AddressSettings forSubscribers() {
    return settings()
        .setAutoCreateAddresses(true)
        .setAutoCreateQueues(true)
        .setMaxSizeBytes(MEGABYTE)
        .setMaxSizeMessages(1000)
        .setPageSizeBytes(MEGABYTE / 2)
        .setAddressFullMessagePolicy(AddressFullMessagePolicy.FAIL);
  }

  private static AddressSettings whenFull(int megabytes, AddressFullMessagePolicy policy) {
    return settings()
        .setMaxSizeBytes((long) megabytes * MEGABYTE)
        .setMaxSizeMessages(-1)
        .setPageSizeBytes(4 * MEGABYTE)
        .setAddressFullMessagePolicy(policy);
  }

  /** Whether an address is one of the application's or the broker's own. */
  static boolean isOwn(String address) {
    return address.startsWith("LoadInventory") || address.startsWith("activemq.");
  }
}
