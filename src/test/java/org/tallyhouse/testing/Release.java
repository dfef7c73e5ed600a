package org.tallyhouse.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** A released commit of this project, built from the git history into target/releases. */
public record Release(String commit) {
  /** Every release whose data today's server must be able to open. */
  public static final List<Release> ALL =
      List.of(new Release("083f32a14abe2f319924ad1b3c2a5f1958d3fc9b"));

  public String name() {
    return commit.substring(0, 7);
  }

  /** The packaged server. */
  public Path zip() throws IOException {
    return built().resolve("target/tallyhouse.zip");
  }

  /** Builds one of the release's own examples against its API jar, and installs it in a home. */
  public void installExample(String example, Path home) throws IOException {
    Path project = built();
    ExampleJar.install(
        project.resolve("examples").resolve(example),
        project.resolve("target/tallyhouse-api.jar").toString(),
        home);
  }

  /** The release's project folder. It is built unless an earlier run has finished doing so. */
  private Path built() throws IOException {
    Path project = Path.of("target/releases", name()).toAbsolutePath();
    Path finished = project.resolve("build-finished");
    if (!Files.exists(finished)) {
      FileUtils.deleteDirectory(project.toFile());
      export(Files.createDirectories(project));
      Programs.run(
          new ProcessBuilder("mvn", "--batch-mode", "-Dmaven.test.skip=true", "package")
              .directory(project.toFile()));
      Files.createFile(finished);
    }
    return project;
  }

  private void export(Path project) {
    Path sources = project.resolve("sources.zip");
    try {
      Programs.run("git", "archive", "--output", sources.toString(), commit);
    } catch (AssertionError e) {
      throw new AssertionError(
          "The released commit %s could not be read from the git history. This test needs a full clone; in a shallow one, run git fetch --unshallow."
              .formatted(commit),
          e);
    }
    Zips.extract(sources, project);
  }
}
