package org.tallyhouse.home;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder that holds everything a server keeps: data, keys, drop folders and settings. */
public final class Home {
  private static final String SETTINGS_FILE = "tallyhouse.properties";

  private final Path path;
  private @Nullable Map<String, String> settings;

  public Home(Path path) {
    this.path = path.toAbsolutePath().normalize();
  }

  /** The home folder of this process. */
  public static Home locate() {
    String named = System.getProperty("tallyhouse.home", System.getenv("TALLYHOUSE_HOME"));
    if (named == null || named.isBlank()) {
      return new Home(Path.of(System.getProperty("user.home"), ".tallyhouse"));
    }
    return new Home(Path.of(named));
  }

  /** A setting's name as an environment variable: {@code a.b} is {@code A_B}. */
  public static String variableName(String setting) {
    return setting.replaceAll("[^A-Za-z0-9]", "_").toUpperCase(Locale.ROOT);
  }

  public Path path() {
    return path;
  }

  /** A folder under this one, created if need be. */
  public Path folder(String name) {
    try {
      if (Files.notExists(path)) {
        keepPrivate(Files.createDirectories(path), "rwxr-x--x");
      }
      return Files.createDirectories(path.resolve(name));
    } catch (IOException e) {
      throw new BadSetting("tallyhouse.home", path + " cannot be written to (" + e + ")");
    }
  }

  /** A folder under this one that only the server's own user can open. */
  public Path privateFolder(String name) {
    try {
      return keepPrivate(folder(name), "rwx------");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The settings file's entries, by the names that it uses. */
  public synchronized Map<String, String> settings() {
    if (settings == null) {
      settings = SettingsFile.read(path.resolve(SETTINGS_FILE));
    }
    return settings;
  }

  /**
   * A setting from a system property, the environment or the file, in the order that the
   * application uses.
   */
  public Optional<String> setting(String name) {
    return Stream.of(System.getProperty(name), System.getenv(variableName(name)), inFile(name))
        .filter(value -> value != null && !value.isBlank())
        .findFirst();
  }

  /** A setting in the file, under its dotted name or its name as a variable. */
  public @Nullable String inFile(String name) {
    return settings().getOrDefault(name, settings().get(variableName(name)));
  }

  /** The secret in a file of this folder, generated when it is first asked for. */
  public String secret(String fileName) {
    Path file = folder("").resolve(fileName);
    try {
      if (Files.notExists(file)) {
        // A temporary file has mode 600 from the start, and the move means that nobody sees half of
        // it.
        Path draft = Files.createTempFile(path, ".secret", null);
        byte[] random = new byte[18];
        new SecureRandom().nextBytes(random);
        Files.writeString(draft, HexFormat.of().formatHex(random) + "\n", StandardOpenOption.SYNC);
        createUnderLock(() ->
            Files.exists(file) ? file : Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE));
        Files.deleteIfExists(draft);
      }
      return Files.readString(file).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Creates a file, and returns its path. */
  @FunctionalInterface
  public interface FileCreator {
    Path create() throws IOException;
  }

  /** Creates a file under a lock that keeps out other servers that share this folder. */
  public Path createUnderLock(FileCreator creator) {
    try (FileChannel lock =
        FileChannel.open(
            privateFolder("keys").resolve("lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock();
      return creator.create();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path keepPrivate(Path folder, String mode) throws IOException {
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString(mode));
    }
    return folder;
  }
}
