package org.tallyhouse.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.protocol.stomp.Stomp;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrame;
import org.apache.activemq.artemis.core.protocol.stomp.StompFrameInterceptor;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/** Makes a STOMP sender's frame into a persistent message that has only the headers we know. */
final class StompMessages implements StompFrameInterceptor {
  private static final Set<String> KEPT =
      Set.of(
          Stomp.Headers.Send.DESTINATION,
          Stomp.Headers.TRANSACTION,
          Stomp.Headers.RECEIPT_REQUESTED,
          Stomp.Headers.CONTENT_LENGTH,
          Stomp.Headers.CONTENT_TYPE,
          SenderGate.MESSAGE_TYPE);

  @Override
  public boolean intercept(StompFrame frame, RemotingConnection connection) {
    if (connection.getTransportConnection() instanceof NettyConnection transport) {
      Optional.ofNullable(transport.getChannel().pipeline().get(StompBuffer.class))
          .ifPresent(StompBuffer::frameEnded);
    }
    if (Stomp.Commands.SEND.equals(frame.getCommand())) {
      frame.getHeadersMap().keySet().retainAll(KEPT);
      // STOMP's default is not persistent, so a restart of the broker could lose part of a count.
      frame.addHeader(Stomp.Headers.Send.PERSISTENT, "true");
      // Artemis takes a name with no prefix for a topic.
      frame.addHeader(Stomp.Headers.Send.DESTINATION_TYPE, RoutingType.ANYCAST.name());
      if (!frame.hasHeader(Stomp.Headers.CONTENT_LENGTH)) {
        keepAsBytes(frame);
      }
    }
    return true;
  }

  /**
   * A frame with no length is a text, whatever its XML declaration says. Artemis would decode it as
   * UTF-8 and put a replacement character for what it cannot read, so it travels as bytes instead.
   */
  private static void keepAsBytes(StompFrame frame) {
    byte[] body = frame.getBodyAsBytes();
    frame.addHeader(Stomp.Headers.CONTENT_LENGTH, Integer.toString(body.length));
    String type = frame.getHeadersMap().getOrDefault(Stomp.Headers.CONTENT_TYPE, "");
    if (!type.toLowerCase(Locale.ROOT).contains("charset")
        && ByteBufUtil.isText(Unpooled.wrappedBuffer(body), UTF_8)) {
      frame.getHeadersMap().put(Stomp.Headers.CONTENT_TYPE, "text/xml;charset=utf-8");
    }
  }
}
