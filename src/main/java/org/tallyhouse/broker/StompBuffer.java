package org.tallyhouse.broker;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.concurrent.Semaphore;
import org.apache.activemq.artemis.api.core.ActiveMQIllegalStateException;
import org.apache.activemq.artemis.core.protocol.stomp.StompConnection;

/**
 * Budgets the heap of a STOMP connection. Artemis collects each frame in a buffer that keeps its
 * largest size until the connection ends, so a few dozen senders of large frames would fill the
 * heap. What a buffer needs beyond its first megabyte comes from a budget that all share.
 */
final class StompBuffer extends ChannelInboundHandlerAdapter {
  static final int SHARED_BYTES = 64 << 20;
  private static final int OWN_BYTES = 1 << 20;
  private static final String NO_ROOM =
      "Other connections are sending large messages. Send this one again later, or keep messages"
          + " below 1 MB.";

  private final StompConnection connection;
  private final Semaphore budget;

  /** How much has arrived since Artemis last had a whole frame. */
  private long frameBytes;

  private int takenBytes;

  StompBuffer(StompConnection connection, Semaphore budget) {
    this.connection = connection;
    this.budget = budget;
  }

  /** Called on the connection's thread when Artemis has read a frame. */
  void frameEnded() {
    frameBytes = 0;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (message instanceof ByteBuf bytes && !makeRoomFor(bytes.readableBytes())) {
      bytes.release();
      connection.fail(new ActiveMQIllegalStateException(NO_ROOM));
    } else {
      context.fireChannelRead(message);
    }
  }

  private boolean makeRoomFor(int length) {
    frameBytes += length;
    int more = Math.clamp(frameBytes - OWN_BYTES - takenBytes, 0, Integer.MAX_VALUE);
    if (connection.isDestroyed() || !budget.tryAcquire(more)) {
      return false;
    }
    takenBytes += more;
    return true;
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    budget.release(takenBytes);
  }
}
