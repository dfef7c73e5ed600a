package org.tallyhouse.broker;

import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.ResourceAdapterInternalException;
import java.io.File;
import java.net.InetAddress;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.api.core.client.ServerLocator;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnectorFactory;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.ra.ActiveMQResourceAdapter;
import org.jspecify.annotations.Nullable;

/**
 * Artemis's adapter, which first starts the embedded broker unless an outside one is named. Started
 * here, the broker is up before any MDB and stops after the last.
 */
public final class BrokerAdapter extends ActiveMQResourceAdapter {
  private static final long serialVersionUID = 1;

  private String dataDirectory = "";
  private String host = "";
  private String port = "";
  private String feederPassword = "";
  private String keyStore = "";
  private String keyStorePassword = "";
  private String brokerUrl = "";
  private transient @Nullable ActiveMQServer broker;

  @Override
  public void start(BootstrapContext context) throws ResourceAdapterInternalException {
    try {
      if (brokerUrl.isEmpty()) {
        startEmbeddedBroker();
      } else {
        connectToOutsideBroker();
      }
    } catch (Exception e) {
      throw new ResourceAdapterInternalException("The broker cannot start: " + e.getMessage(), e);
    }
    // Smaller messages stay in memory. The translator's are not persistent, and up to about 2 MB.
    setMinLargeMessageSize(4 << 20);
    super.start(context);
  }

  private void startEmbeddedBroker() throws Exception {
    BrokerUsers users = new BrokerUsers(feederPassword, UUID.randomUUID().toString());
    broker =
        EmbeddedBroker.start(
            new File(dataDirectory),
            new EmbeddedBroker.Listener(
                host,
                Integer.parseInt(port),
                !InetAddress.getByName(host).isLoopbackAddress(),
                keyStore,
                keyStorePassword),
            users);
    setConnectorClassName(InVMConnectorFactory.class.getName());
    setUserName(BrokerUsers.APPLICATION);
    setPassword(users.applicationPassword());
  }

  private void connectToOutsideBroker() throws Exception {
    try (ServerLocator locator = ActiveMQClient.createServerLocator(brokerUrl)) {
      List<TransportConfiguration> transports = List.of(locator.getStaticTransportConfigurations());
      setConnectorClassName(
          transports.stream()
              .map(TransportConfiguration::getFactoryClassName)
              .collect(Collectors.joining(",")));
      setConnectionParameters(
          transports.stream().map(BrokerAdapter::parameters).collect(Collectors.joining(",")));
    }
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
