package org.tallyhouse.platform.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Base64;
import org.tallyhouse.staging.soap.contract.Contract;
import org.tallyhouse.testing.Installation;

/**
 * A client of the test's own server that sends the start of a body at once, and the rest as it is
 * told.
 */
public final class SlowSender implements AutoCloseable {
  private static final int ANNOUNCED_BYTES = 10 << 20;

  private final Socket socket;

  /** Sends the head of a POST, and enough of its body to count as a large one. */
  public SlowSender(Installation server, String path, String user, String password, String start)
      throws IOException {
    this(server, path, user, password, start, 2 * Transfers.SMALL_BYTES);
  }

  /** Sends the head of a POST, and the start of its body with so many spaces after it. */
  public SlowSender(
      Installation server, String path, String user, String password, String start, int spaces)
      throws IOException {
    String credentials =
        Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    socket = new Socket(InetAddress.getLoopbackAddress(), server.httpPort());
    socket.setSoTimeout(120_000);
    send(
        "POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Basic %s\r\nContent-Type: text/xml\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(path, credentials, ANNOUNCED_BYTES, start));
    send(" ".repeat(spaces));
  }

  /** Begins a SetArticleData call. */
  public static SlowSender soap(Installation server, String user, String password)
      throws IOException {
    return new SlowSender(
        server,
        "/services/StagingTablesService",
        user,
        password,
        "<e:Envelope xmlns:e='http://schemas.xmlsoap.org/soap/envelope/'><e:Body><SetArticleData xmlns='%s'>"
            .formatted(Contract.NAMESPACE));
  }

  private void send(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
  }

  /**
   * Goes on at 2 KB/s until the server answers, and returns all that it sends before it hangs up.
   */
  public String trickle() throws IOException, InterruptedException {
    while (socket.getInputStream().available() == 0) {
      send(" ".repeat(200));
      Thread.sleep(100);
    }
    return hangUp();
  }

  /** Ends the body too early, and returns the answer. */
  public String hangUp() throws IOException {
    socket.shutdownOutput();
    return new String(socket.getInputStream().readAllBytes(), UTF_8);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
