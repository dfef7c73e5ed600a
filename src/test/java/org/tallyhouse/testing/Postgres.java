package org.tallyhouse.testing;

import static java.util.Objects.requireNonNullElse;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A throwaway PostgreSQL on loopback with default settings, one for each test process. */
public final class Postgres {
  public static final String USER = "tallyhouse";

  /** How a command of the server's own user begins. PostgreSQL refuses to run as root. */
  public static final List<String> AS_OWNER =
      Programs.AS_ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of();

  private static Postgres shared;

  private final Path folder;
  private final int port = Programs.freePort();
  private final AtomicInteger databases = new AtomicInteger();

  private Postgres() throws IOException {
    folder = Files.createTempDirectory("tallyhouse-postgres");
    if (Programs.AS_ROOT) {
      Programs.run("chown", "postgres", folder.toString());
    }
    run("initdb", "-U", USER, "-A", "trust", "-E", "UTF8", "--no-sync");
    start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::discard));
  }

  /** Whether this run of the tests is the one on PostgreSQL. */
  public static boolean isChosen() {
    return "postgresql".equals(System.getProperty("test.database"));
  }

  public static synchronized Postgres shared() {
    try {
      if (shared == null) {
        shared = new Postgres();
      }
      return shared;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Creates an empty database, and returns its JDBC URL. */
  public String createDatabase() {
    return copyDatabase("/template1");
  }

  /** Creates a copy of a database that nobody is using. */
  public String copyDatabase(String url) {
    String name = "test" + databases.incrementAndGet();
    String server = "jdbc:postgresql://127.0.0.1:" + port + "/";
    try (Connection connection = DriverManager.getConnection(server + "postgres", USER, "");
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE DATABASE " + name + " TEMPLATE " + url.substring(url.lastIndexOf('/') + 1));
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return server + name;
  }

  public void start() {
    String options = "-h 127.0.0.1 -p " + port + " -k " + folder;
    run("pg_ctl", "start", "-w", "-l", folder.resolve("log").toString(), "-o", options);
  }

  public int port() {
    return port;
  }

  /** The server's processes, of which there are none once it has ended. */
  public List<ProcessHandle> processes() {
    try (Stream<String> lines = Files.lines(folder.resolve("data/postmaster.pid"))) {
      return ProcessHandle.of(Long.parseLong(lines.findFirst().orElseThrow())).stream()
          .flatMap(first -> Stream.concat(Stream.of(first), first.descendants()))
          .toList();
    } catch (NoSuchFileException _) {
      return List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends all of them as kill -9 does. */
  public void kill() {
    List<ProcessHandle> all = processes();
    all.forEach(ProcessHandle::destroyForcibly);
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> all.stream().noneMatch(ProcessHandle::isAlive));
  }

  /** Stops at once, as a crash would. */
  public void stop() {
    run("pg_ctl", "stop", "-w", "-m", "immediate");
  }

  private void discard() {
    stop();
    FileUtils.deleteQuietly(folder.toFile());
  }

  private void run(String program, String... arguments) {
    List<String> command = new ArrayList<>(AS_OWNER);
    command.addAll(List.of(locate(program), "-D", folder.resolve("data").toString()));
    command.addAll(List.of(arguments));
    Programs.run(new ProcessBuilder(command).directory(folder.toFile()));
  }

  /** Debian keeps the server's programs off the PATH. */
  private static String locate(String program) {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    return Stream.of(requireNonNullElse(versions, new File[0]))
        .map(version -> new File(version, "bin/" + program))
        .filter(File::canExecute)
        .map(File::getPath)
        .max(Comparator.naturalOrder())
        .orElse(program);
  }
}
