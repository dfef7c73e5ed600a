package org.tallyhouse.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.Queue;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.tallyhouse.launch.SelfSignedCertificate;
import org.tallyhouse.testing.Programs;

/** The embedded broker on loopback, with no application server around it. */
final class TestBroker implements AutoCloseable {
  final int port = Programs.freePort();
  final Logins logins = new Logins();
  private final Path folder;
  private final EmbeddedBroker.Listener listener;
  private ActiveMQServer server;

  private TestBroker(Path folder, String keyStore) throws Exception {
    this.folder = folder;
    this.listener =
        new EmbeddedBroker.Listener(
            "localhost", port, !keyStore.isEmpty(), keyStore, "store password");
    start();
  }

  static TestBroker in(Path folder) throws Exception {
    return new TestBroker(folder, "");
  }

  /** Its certificate is the folder's server.pem. */
  static TestBroker withTlsIn(Path folder) throws Exception {
    return new TestBroker(
        folder, SelfSignedCertificate.in(folder, "localhost", "store password").toString());
  }

  private void start() throws Exception {
    server =
        EmbeddedBroker.start(
            folder.toFile(), listener, new BrokerUsers("feed", "read", "own", logins));
  }

  void restart() throws Exception {
    server.stop();
    start();
  }

  Queue senderQueue() {
    return server.locateQueue(EmbeddedBroker.SENDER_QUEUE);
  }

  /** The names of the files that hold the bodies of large messages. */
  String[] largeMessages() {
    return server.getConfiguration().getLargeMessagesLocation().list();
  }

  ActiveMQConnectionFactory newFactory() {
    return new ActiveMQConnectionFactory("tcp://localhost:" + port);
  }

  /** Opens a STOMP connection and writes some frames behind its CONNECT. */
  Socket stomp(String user, String password, String frames) throws IOException {
    Socket socket = new Socket("localhost", port);
    socket.setSoTimeout(30_000);
    String connect = "CONNECT\nlogin:%s\npasscode:%s\n\n\0".formatted(user, password);
    socket.getOutputStream().write((connect + frames).getBytes(UTF_8));
    return socket;
  }

  /** Reads the next STOMP frame. */
  static String frame(Socket socket) throws IOException {
    StringBuilder frame = new StringBuilder();
    for (int next; (next = socket.getInputStream().read()) > 0; ) {
      frame.append((char) next);
    }
    return frame.toString().strip();
  }

  @Override
  public void close() {
    logins.close();
    try {
      server.stop();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
