package org.tallyhouse.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.ResourceAdapterInternalException;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.io.File;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.UUID;
import java.util.logging.Logger;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnectorFactory;
import org.apache.activemq.artemis.ra.ActiveMQResourceAdapter;
import org.apache.activemq.artemis.ra.inflow.ActiveMQActivationSpec;
import org.jspecify.annotations.Nullable;

/**
 * Artemis's adapter, which first starts the embedded broker unless an outside one is named. Started
 * here, the broker is up before any MDB and stops after the last.
 *
 * <p>The passwords and the outside broker's URL and user come URL-encoded, so that Liberty leaves
 * them as they are.
 */
public final class BrokerAdapter extends ActiveMQResourceAdapter {
  private static final long serialVersionUID = 1;
  private static final Logger LOG = Logger.getLogger(BrokerAdapter.class.getName());

  private String dataDirectory = "";
  private String host = "";
  private String port = "";
  private String feederPassword = "";
  private String subscriberPassword = "";
  private String keyStore = "";
  private String keyStorePassword = "";
  private String brokerUrl = "";
  private String brokerUser = "";
  private String brokerPassword = "";
  private transient @Nullable BrokerKeeper broker;
  private final transient Logins logins = new Logins();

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
      if (Boolean.getBoolean("tallyhouse.broker.owns.process")) {
        LOG.severe("Tallyhouse cannot start. " + reason);
        // An orderly exit deadlocks while Liberty is still starting. Nothing has to be closed,
        // since the application starts only after this adapter.
        Runtime.getRuntime().halt(1);
      }
      throw new ResourceAdapterInternalException(reason, e);
    }
    super.start(context);
  }

  private void startEmbeddedBroker() throws Exception {
    BrokerUsers users =
        new BrokerUsers(feederPassword, subscriberPassword, UUID.randomUUID().toString(), logins);
    logins.start();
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
        new OutsideBroker(brokerUrl, brokerUser, brokerPassword).prepare();
    setUserName(brokerUser);
    setPassword(brokerPassword);

    // The adapter's own setters take texts, in which no value could hold a comma or an equals sign.
    getProperties()
        .setParsedConnectorClassNames(
            transports.stream().map(TransportConfiguration::getFactoryClassName).toList());
    getProperties()
        .setParsedConnectionParameters(
            transports.stream().map(TransportConfiguration::getParams).toList());
  }

  /** Liberty would copy the password itself, and take its start for the name of a cipher. */
  @Override
  public void endpointActivation(MessageEndpointFactory endpoints, ActivationSpec spec)
      throws ResourceException {
    try {
      ((ActiveMQActivationSpec) spec).setPassword(getPassword());
    } catch (Exception e) {
      throw new ResourceException("The broker's password cannot be used", e);
    }
    super.endpointActivation(endpoints, spec);
  }

  @Override
  public void stop() {
    super.stop();
    logins.close();
    try {
      if (broker != null) {
        broker.stop();
      }
    } catch (Exception e) {
      throw new IllegalStateException("The broker did not stop cleanly", e);
    }
  }

  Logins logins() {
    return logins;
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
    this.feederPassword = URLDecoder.decode(feederPassword, UTF_8);
  }

  public void setSubscriberPassword(String subscriberPassword) {
    this.subscriberPassword = URLDecoder.decode(subscriberPassword, UTF_8);
  }

  public void setKeyStore(String keyStore) {
    this.keyStore = keyStore;
  }

  public void setKeyStorePassword(String keyStorePassword) {
    this.keyStorePassword = URLDecoder.decode(keyStorePassword, UTF_8);
  }

  public void setBrokerUrl(String brokerUrl) {
    this.brokerUrl = URLDecoder.decode(brokerUrl, UTF_8);
  }

  public void setBrokerUser(String brokerUser) {
    this.brokerUser = URLDecoder.decode(brokerUser, UTF_8);
  }

  public void setBrokerPassword(String brokerPassword) {
    this.brokerPassword = URLDecoder.decode(brokerPassword, UTF_8);
  }
}
