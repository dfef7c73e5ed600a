package org.tallyhouse.broker;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Keeps an AMQP or STOMP connection's first frame from the broker until its password is checked.
 * Artemis would check it on a thread that serves many connections, and they would all stand still
 * while a wrong password is answered slowly. Afterwards this steps out of the way.
 */
final class LoginGate extends ByteToMessageDecoder {
  private static final int MAX_LOGIN_BYTES = 4096;

  /** A client may send on without waiting for the answer, and one read can bring this much. */
  private static final int MAX_WAITING_BYTES = 2 << 20;

  private final BrokerUsers users;
  private final Function<ByteBuf, Optional<LoginFrame>> reader;
  private int headerBytes;
  private boolean isChecking;

  /** Makes a gate that lets the first bytes pass at once, as many as the protocol's header has. */
  LoginGate(BrokerUsers users, int headerBytes, Function<ByteBuf, Optional<LoginFrame>> reader) {
    this.users = users;
    this.headerBytes = headerBytes;
    this.reader = reader;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf bytes, List<Object> out) {
    if (headerBytes > 0) {
      int length = Math.min(headerBytes, bytes.readableBytes());
      headerBytes -= length;
      out.add(bytes.readRetainedSlice(length));
    } else if (isChecking) {
      closeIfOver(MAX_WAITING_BYTES, context, bytes);
    } else {
      reader
          .apply(bytes.slice(bytes.readerIndex(), Math.min(bytes.readableBytes(), MAX_LOGIN_BYTES)))
          .ifPresentOrElse(
              frame -> check(context, frame), () -> closeIfOver(MAX_LOGIN_BYTES, context, bytes));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do once it is closed.
  private static void closeIfOver(int limit, ChannelHandlerContext context, ByteBuf bytes) {
    if (bytes.readableBytes() > limit) {
      bytes.skipBytes(bytes.readableBytes());
      context.close();
    }
  }

  private void check(ChannelHandlerContext context, LoginFrame given) {
    isChecking = true;
    context.channel().config().setAutoRead(false);
    Runnable open = () -> context.executor().execute(() -> open(context));
    Runnable login =
        () -> {
          users.logIn(context.channel(), given.user(), given.password());
          open.run();
        };
    boolean needsCheck =
        !given.user().isEmpty() && !users.validateUser(given.user(), given.password());
    if (!needsCheck || !users.logins().inBackground(login)) {
      open.run();
    }
  }

  /** Removing a decoder passes on the bytes that it holds. */
  private void open(ChannelHandlerContext context) {
    if (!context.isRemoved()) {
      context.channel().config().setAutoRead(true);
      context.pipeline().remove(this);
    }
  }

  /** A decoder would ask for more whenever it has passed nothing on. */
  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    context.fireChannelReadComplete();
  }
}
