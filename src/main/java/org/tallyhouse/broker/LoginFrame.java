package org.tallyhouse.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.qpid.proton.amqp.Binary;
import org.apache.qpid.proton.amqp.security.SaslInit;
import org.apache.qpid.proton.codec.AMQPDefinedTypes;
import org.apache.qpid.proton.codec.DecoderImpl;
import org.apache.qpid.proton.codec.EncoderImpl;

/**
 * The user and password in a connection's first frame. The readers return nothing while that frame
 * is not whole, and leave the bytes as they are.
 */
record LoginFrame(String user, String password) {
  /** An AMQP client waits for the answer to its protocol header before it sends a frame. */
  static final int AMQP_HEADER_BYTES = 8;

  /** A frame with no user, which the broker refuses at once. */
  static final LoginFrame NONE = new LoginFrame("", "");

  /** Reads a CONNECT frame, whose headers have no escapes. */
  static Optional<LoginFrame> ofStomp(ByteBuf bytes) {
    int length = bytes.bytesBefore((byte) 0);
    if (length < 0) {
      return Optional.empty();
    }
    Map<String, String> headers = new HashMap<>();
    bytes
        .toString(bytes.readerIndex(), length, UTF_8)
        .lines()
        .takeWhile(line -> !line.isEmpty())
        .map(line -> line.split(":", 2))
        .filter(header -> header.length == 2)
        .forEach(header -> headers.putIfAbsent(header[0], header[1]));
    return Optional.of(
        new LoginFrame(
            headers.getOrDefault("login", "").strip(), headers.getOrDefault("passcode", "")));
  }

  /** Reads a sasl-init frame of the mechanism PLAIN. */
  static Optional<LoginFrame> ofAmqp(ByteBuf bytes) {
    int start = bytes.readerIndex();
    if (bytes.readableBytes() < 8 || bytes.readableBytes() < bytes.getUnsignedInt(start)) {
      return Optional.empty();
    }
    int bodyOffset = 4 * bytes.getUnsignedByte(start + 4);
    DecoderImpl decoder = new DecoderImpl();
    AMQPDefinedTypes.registerAllTypes(decoder, new EncoderImpl(decoder));
    try {
      decoder.setByteBuffer(bytes.nioBuffer(start + bodyOffset, bytes.getInt(start) - bodyOffset));
      return Optional.of(
          decoder.readObject() instanceof SaslInit init && init.getInitialResponse() != null
              ? ofPlain(init.getInitialResponse())
              : NONE);
    } catch (RuntimeException _) {
      return Optional.of(NONE);
    }
  }

  /** The response is an identity to act as, which may be missing, the user and the password. */
  private static LoginFrame ofPlain(Binary response) {
    String[] parts = UTF_8.decode(response.asByteBuffer()).toString().split("\0", -1);
    return parts.length < 2
        ? NONE
        : new LoginFrame(parts[parts.length - 2], parts[parts.length - 1]);
  }

  @Override
  public String toString() {
    return user;
  }
}
