package org.tallyhouse.demo;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.tallyhouse.testing.Programs;

/**
 * Runs examples/shop-mirror as its documentation says, with the JSON library of the built server.
 */
public final class ShopExample implements AutoCloseable {
  private final Process process;

  /** Starts it. What it prints goes to a file beside its copy. */
  public ShopExample(Path checkout, URI server, String user, String password, Path copy)
      throws IOException {
    Path wlp = checkout.resolve("target/liberty/wlp");
    ProcessBuilder command =
        new ProcessBuilder(
                Programs.java(),
                "-cp",
                jar(wlp.resolve("dev/api/spec"), "io.openliberty.jakarta.jsonp.2.1_")
                    + File.pathSeparator
                    + jar(wlp.resolve("lib"), "io.openliberty.org.eclipse.parsson.1.1_"),
                checkout.resolve("examples/shop-mirror/ShopMirror.java").toString(),
                server.toString(),
                copy.toString())
            .redirectErrorStream(true)
            .redirectOutput(copy.resolveSibling("shop-mirror.log").toFile());
    command.environment().putAll(Map.of("TALLYHOUSE_USER", user, "TALLYHOUSE_PASSWORD", password));
    process = command.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
  }

  private static Path jar(Path folder, String prefix) throws IOException {
    try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, prefix + "*.jar")) {
      return jars.iterator().next();
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
