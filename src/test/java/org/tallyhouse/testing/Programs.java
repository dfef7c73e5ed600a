package org.tallyhouse.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs the programs that tests need. A missing one fails the test with its name. */
public final class Programs {
  public static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

  private Programs() {}

  public static Path onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new AssertionError("This test needs the program " + program));
  }

  /** Runs a command to its end, and returns what it printed. */
  public static String run(String... command) {
    return run(new ProcessBuilder(command));
  }

  public static String run(ProcessBuilder command) {
    try {
      Process process = command.redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new AssertionError(command.command() + " failed:\n" + output);
      }
      return output;
    } catch (IOException e) {
      throw new AssertionError("This test needs the program " + command.command().getFirst(), e);
    }
  }

  /** Runs checks while some processes are stopped by SIGSTOP. */
  public static void whileFrozen(Supplier<List<ProcessHandle>> processes, Runnable checks) {
    try {
      // The second round catches a process that was started during the first.
      signal("STOP", processes.get());
      signal("STOP", processes.get());
      checks.run();
    } finally {
      signal("CONT", processes.get());
    }
  }

  private static void signal(String name, List<ProcessHandle> processes) {
    for (ProcessHandle process : processes) {
      try {
        run("kill", "-" + name, Long.toString(process.pid()));
      } catch (AssertionError e) {
        assertThat(process.isAlive()).as(e.getMessage()).isFalse();
      }
    }
  }

  /** The launcher of the JDK that runs the tests. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** A loopback port that nothing listens on, below the range that outgoing connections take. */
  public static int freePort() {
    while (true) {
      int port = NEXT_PORT.incrementAndGet();
      try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (IOException taken) {
        if (port > 32_000) {
          throw new UncheckedIOException(taken);
        }
      }
    }
  }

  private static final AtomicInteger NEXT_PORT =
      new AtomicInteger(20_000 + (int) (ProcessHandle.current().pid() % 100) * 100);
}
