package org.tallyhouse.broker;

import io.netty.channel.ChannelPipeline;
import java.util.concurrent.Semaphore;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerConnectionPlugin;
import org.apache.activemq.artemis.protocol.amqp.broker.ActiveMQProtonRemotingConnection;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/** Puts our handlers in front of each new AMQP or STOMP connection, before it reads anything. */
final class ProtocolGates implements ActiveMQServerConnectionPlugin {
  /** The name that Artemis gives the last handler, which feeds the protocol. */
  private static final String PROTOCOL = "handler";

  private final BrokerUsers users;
  private final Semaphore stompBytes = new Semaphore(StompBuffer.SHARED_BYTES);

  ProtocolGates(BrokerUsers users) {
    this.users = users;
  }

  @Override
  public void afterCreateConnection(RemotingConnection connection) {
    if (!(connection.getTransportConnection() instanceof NettyConnection transport)) {
      return;
    }
    ChannelPipeline pipeline = transport.getChannel().pipeline();
    if (connection instanceof StompConnection stomp) {
      pipeline.addBefore(PROTOCOL, "login", new LoginGate(users, 0, LoginFrame::ofStomp));
      pipeline.addBefore(PROTOCOL, "buffer", new StompBuffer(stomp, stompBytes));
    } else if (connection instanceof ActiveMQProtonRemotingConnection) {
      pipeline.addBefore(
          PROTOCOL,
          "login",
          new LoginGate(users, LoginFrame.AMQP_HEADER_BYTES, LoginFrame::ofAmqp));
    }
  }
}
