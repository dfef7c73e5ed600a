package org.tallyhouse.broker;

import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.ResourceAdapterInternalException;
import java.io.File;
import java.net.InetAddress;
import java.util.List;
import java.util.UUID;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnectorFactory;
import org.apache.activemq.artemis.ra.ActiveMQResourceAdapter;
import org.jspecify.annotations.Nullable;

/**
 * Artemis's adapter, which first starts the embedded broker unless an outside one is named. Started
 * here, the broker is up before any MDB and stops after the last.
 */
public final class BrokerAdapter extends ActiveMQResourceAdapter {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = Logger.getLogger(BrokerAdapter.class.getName());

  private String dataDirectory = "";
  private String host = "";
  private String port = "";
  private String feederPassword = "";
  private String keyStore = "";
  private String keyStorePassword = "";
  private String brokerUrl = "";
  private transient @Nullable BrokerKeeper broker;

  @Override
  public void start(BootstrapContext context) throws ResourceAdapterInternalException {
    try {
      if (brokerUrl.isEmpty()) {
        startEmbeddedBroker();
      } else {
        connectToOutsideBroker();
      }
    } catch (Exception e) {
      String reason =
          (brokerUrl.isEmpty()
                  ? "The broker cannot start: "
                  : "The broker at TALLYHOUSE_BROKER_URL cannot be used: ")
              + e.getMessage();
      if (Boolean.getBoolean("tallyhouse.owns.process")) {
        LOG.severe("Tallyhouse cannot start. " + reason);
        exit();
      }
      throw new ResourceAdapterInternalException(reason, e);
    }
    super.start(context);
  }

  /**
   * Uses another thread, since the shutdown waits for this start to end. The WAR has its own copy.
   */
  @SuppressWarnings("SystemExitOutsideMain") // The server is of no use without its broker.
  private static void exit() {
    new Thread(() -> System.exit(1), "tallyhouse-exit").start();
  }

  private void startEmbeddedBroker() throws Exception {
    BrokerUsers users = new BrokerUsers(feederPassword, UUID.randomUUID().toString());
    var listener =
        new EmbeddedBroker.Listener(
            host,
            Integer.parseInt(port),
            !InetAddress.getByName(host).isLoopbackAddress(),
            keyStore,
            keyStorePassword);
    broker = new BrokerKeeper(() -> EmbeddedBroker.start(new File(dataDirectory), listener, users));
    setConnectorClassName(InVMConnectorFactory.class.getName());
    // A file's JMS messages, of about 1 MB each, then stay in memory and are not written to disk as
    // large messages. An outside broker would refuse frames of this size.
    setMinLargeMessageSize(4 << 20);
    setUserName(BrokerUsers.APPLICATION);
    setPassword(users.applicationPassword());
  }

  private void connectToOutsideBroker() throws Exception {
    List<TransportConfiguration> transports =
        new OutsideBroker(brokerUrl, getUserName(), getPassword()).prepare();
    setConnectorClassName(
        transports.stream()
            .map(TransportConfiguration::getFactoryClassName)
            .collect(Collectors.joining(",")));
    setConnectionParameters(
        transports.stream().map(BrokerAdapter::parameters).collect(Collectors.joining(",")));
  }

  private static String parameters(TransportConfiguration transport) {
    return transport.getParams().entrySet().stream()
        .map(parameter -> parameter.getKey() + "=" + parameter.getValue())
        .collect(Collectors.joining(";"));
  }

  @Override
  public void stop() {
    super.stop();
    try {
      if (broker != null) {
        broker.stop();
      }
    } catch (Exception e) {
      throw new IllegalStateException("The broker did not stop cleanly", e);
    }
  }

  public void setDataDirectory(String dataDirectory) {
    this.dataDirectory = dataDirectory;
  }

  public void setHost(String host) {
    this.host = host;
  }

  public void setPort(String port) {
    this.port = port;
  }

  public void setFeederPassword(String feederPassword) {
    this.feederPassword = feederPassword;
  }

  public void setKeyStore(String keyStore) {
    this.keyStore = keyStore;
  }

  public void setKeyStorePassword(String keyStorePassword) {
    this.keyStorePassword = keyStorePassword;
  }

  public void setBrokerUrl(String brokerUrl) {
    this.brokerUrl = brokerUrl;
  }
}
