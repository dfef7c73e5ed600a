package org.tallyhouse.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;

/** A server in a process of its own, started as an administrator would. */
public final class ServerProcess implements AutoCloseable {
  private static final Path BUILT_ZIP = Path.of("target/tallyhouse.zip");
  private static final Duration START_TIMEOUT = Duration.ofMinutes(4);

  private final Path wlp;
  private final Installation installation;
  private final Path console;
  private final Thread stopper = new Thread(this::close);
  private final Map<String, String> environment = new HashMap<>();
  private Process process;
  private CompletableFuture<Void> logged;

  public ServerProcess(Path wlp, Installation installation, Path console) {
    this.wlp = wlp;
    this.installation = installation;
    this.console = console;
  }

  /**
   * Unpacks the built zip into target/packaged/name, with an empty home folder and these settings.
   * Tag the test "packaged".
   */
  public static ServerProcess unpack(String name, Map<String, String> settings) {
    return unpack(BUILT_ZIP, name, settings);
  }

  /** As {@link #unpack(String, Map)}, from another zip, such as that of a {@link Release}. */
  public static ServerProcess unpack(Path zip, String name, Map<String, String> settings) {
    Path folder = Path.of("target/packaged", name).toAbsolutePath();
    FileUtils.deleteQuietly(folder.toFile());
    Installation installation = Installation.create(folder.resolve("home"), settings);
    ServerProcess server =
        new ServerProcess(folder.resolve("wlp"), installation, folder.resolve("console.log"));
    server.install(zip);
    return server;
  }

  /** Replaces the folder wlp of this stopped server with the one in the built zip. */
  public ServerProcess upgrade() {
    install(BUILT_ZIP);
    return this;
  }

  private void install(Path zip) {
    try {
      FileUtils.deleteDirectory(wlp.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Zips.extract(zip, wlp.getParent());
    wlp.resolve("bin/server").toFile().setExecutable(true);
  }

  public Installation installation() {
    return installation;
  }

  /** Sets an environment variable for the next start. */
  public ServerProcess with(String variable, String value) {
    environment.put(variable, value);
    return this;
  }

  /** Starts the server, and waits until it is ready. */
  public ServerProcess start() {
    launch();
    return awaitReady();
  }

  public ServerProcess awaitReady() {
    await()
        .pollDelay(Duration.ZERO)
        .atMost(START_TIMEOUT)
        .pollInterval(Duration.ofMillis(250))
        .until(() -> !process.isAlive() || installation.isReady());
    if (!process.isAlive()) {
      throw new IllegalStateException("The server did not start:\n" + console());
    }
    return this;
  }

  /** Starts a server that must refuse to, and returns what it printed. */
  public String startAndFail() {
    launch();
    await().atMost(START_TIMEOUT).until(() -> !process.isAlive());
    assertThat(process.exitValue()).as("exit code").isNotZero();
    return console();
  }

  /** Starts the server, and does not wait. */
  public void launch() {
    String script = File.separatorChar == '/' ? "bin/server" : "bin/server.bat";
    ProcessBuilder command =
        new ProcessBuilder(wlp.resolve(script).toString(), "run", "tallyhouse")
            .redirectErrorStream(true);
    command.environment().putAll(environment);
    command.environment().put("TALLYHOUSE_HOME", installation.home().toString());
    try {
      process = command.start();
      // Through a pipe, so that the log goes on while the server can write no file.
      InputStream printed = process.getInputStream();
      OutputStream log = Files.newOutputStream(console);
      logged =
          CompletableFuture.runAsync(() -> copy(printed, log), task -> new Thread(task).start());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().removeShutdownHook(stopper);
    Runtime.getRuntime().addShutdownHook(stopper);
  }

  private static void copy(InputStream from, OutputStream to) {
    try (to) {
      from.transferTo(to);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What the server has printed since its last start. */
  public String console() {
    if (!process.isAlive()) {
      logged.exceptionally(_ -> null).join();
    }
    try {
      return Files.readString(console);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  public void signal(String name) {
    Programs.run("kill", "-" + name, Long.toString(process.pid()));
  }

  /** Ends the server as kill -9 does. */
  public void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }

  /** Stops the server in an orderly way. */
  @Override
  public void close() {
    if (process != null) {
      process.toHandle().destroy();
      process.onExit().completeOnTimeout(process, 90, TimeUnit.SECONDS).join();
      kill();
    }
  }
}
