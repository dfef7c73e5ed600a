package org.tallyhouse.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;

/** Stands before PostgreSQL, and on request cuts a connection between a commit and its answer. */
final class CommitCutter implements AutoCloseable {
  private static final String COMMITTED = "C\0\0\0\u000bCOMMIT\0";
  private static final Pattern WRITTEN = Pattern.compile("(INSERT 0|UPDATE|DELETE) [1-9]\\d*\0");

  private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Semaphore cuts = new Semaphore(0);
  private final int databasePort;

  CommitCutter(int databasePort) throws IOException {
    this.databasePort = databasePort;
    threads.execute(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Returns when so many transactions that wrote have lost their answer. */
  void cut(int commits) {
    cuts.release(commits);
    await().atMost(Duration.ofMinutes(1)).until(() -> cuts.availablePermits() == 0);
  }

  private void accept() {
    while (!listener.isClosed()) {
      try {
        Socket client = listener.accept();
        threads.execute(() -> serve(client));
      } catch (IOException e) {
        Logger.getGlobal().log(Level.FINE, "Closed", e);
      }
    }
  }

  private void serve(Socket accepted) {
    try (Socket client = accepted;
        Socket database = new Socket(InetAddress.getLoopbackAddress(), databasePort)) {
      client.setTcpNoDelay(true);
      database.setTcpNoDelay(true);
      threads.execute(() -> forward(client, database));
      byte[] buffer = new byte[1 << 16];
      boolean wrote = false;
      for (int count; (count = database.getInputStream().read(buffer)) > 0; ) {
        if (cuts.availablePermits() > 0) {
          String answer = new String(buffer, 0, count, ISO_8859_1);
          wrote |= WRITTEN.matcher(answer).find();
          if (wrote && answer.contains(COMMITTED) && cuts.tryAcquire()) {
            return;
          }
        }
        client.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException e) {
      Logger.getGlobal().log(Level.FINE, "One side has gone", e);
    }
  }

  private static void forward(Socket client, Socket database) {
    try (database) {
      client.getInputStream().transferTo(database.getOutputStream());
    } catch (IOException e) {
      Logger.getGlobal().log(Level.FINE, "One side has gone", e);
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
  }
}
