package org.tallyhouse.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds an extension under examples/ as its README says to. */
public final class ExampleJar {
  private ExampleJar() {}

  /** Compiles an example against a class path, and puts its jar into a home folder's extensions. */
  public static void install(String name, String classPath, Path home) throws IOException {
    install(Path.of("examples", name), classPath, home);
  }

  /** As {@link #install(String, String, Path)}, for the example in any folder. */
  public static void install(Path example, String classPath, Path home) throws IOException {
    String name = example.getFileName().toString();
    Path sources = example.resolve("src/main");
    String classes = Files.createTempDirectory(Path.of("target"), name).toString();
    Path jar = Files.createDirectories(home.resolve("extensions")).resolve(name + ".jar");
    try (Stream<Path> files = Files.walk(sources.resolve("java"))) {
      Stream<String> java = files.map(Path::toString).filter(file -> file.endsWith(".java"));
      run(
          "javac",
          Stream.concat(Stream.of("-cp", classPath, "-d", classes), java).toArray(String[]::new));
    }
    run(
        "jar",
        "-cf",
        jar.toString(),
        "-C",
        classes,
        ".",
        "-C",
        sources.resolve("resources").toString(),
        ".");
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .as(tool)
        .isZero();
  }
}
