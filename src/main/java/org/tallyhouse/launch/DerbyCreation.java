package org.tallyhouse.launch;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.tallyhouse.home.BadSetting;

/**
 * Creates the embedded database under another name, and renames it once it is whole. Derby can
 * neither open nor replace a database whose creation was cut short. This way only a draft is ever
 * half made, and nothing under the real name is ever deleted.
 */
public final class DerbyCreation {
  private static final String DRAFT = "unfinished-";
  private static final String ENGINE_SHUT_DOWN = "XJ015";

  private DerbyCreation() {}

  /** Returns the database in Derby's system folder, and creates it if there is none. */
  static Path ensureIn(Path folder) throws IOException {
    deleteDrafts(folder);
    Path database = folder.resolve(EmbeddedDerby.NAME);
    if (!Files.notExists(database)) {
      requireWhole(database);
      return database;
    }
    // The name is new each time, since the process of a start that was killed may still be writing.
    String draft = DRAFT + UUID.randomUUID();
    createInOwnProcess(folder, draft);
    Files.move(folder.resolve(draft), database, StandardCopyOption.ATOMIC_MOVE);
    // If a power cut could undo the move, the next start would delete real data as a draft.
    if (File.separatorChar == '/') {
      try (FileChannel entries = FileChannel.open(folder)) {
        entries.force(true);
      }
    }
    return database;
  }

  /** Derby writes service.properties last, and keeps the old one while it replaces it. */
  private static void requireWhole(Path database) {
    if (Files.notExists(database.resolve("service.properties"))
        && Files.notExists(database.resolve("service.propertiesold"))) {
      throw new BadSetting(
          database
              + " is not a whole database: it has no service.properties. Restore it from a backup,"
              + " or delete the folder if it has never held data.");
    }
  }

  /** In this process, Derby would start JMX and logging before Liberty has put in its own. */
  private static void createInOwnProcess(Path folder, String draft) throws IOException {
    URL location = DerbyCreation.class.getProtectionDomain().getCodeSource().getLocation();
    Path launcher = Path.of(URI.create(location.toString()));
    String classPath =
        launcher + File.pathSeparator + launcher.resolveSibling("jdbc") + File.separator + "*";
    JdkTools.run(
        "java",
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            classPath,
            DerbyCreation.class.getName(),
            folder.toString(),
            draft),
        Map.of());
  }

  /** Creates an empty database. The arguments are Derby's system folder and the database's name. */
  public static void main(String[] arguments) throws SQLException {
    EmbeddedDerby.configure(Path.of(arguments[0]));
    DriverManager.getConnection("jdbc:derby:" + arguments[1] + ";create=true;user=tallyhouse")
        .close();
    try {
      DriverManager.getConnection("jdbc:derby:;shutdown=true").close();
    } catch (SQLException e) {
      if (!ENGINE_SHUT_DOWN.equals(e.getSQLState())) {
        throw e;
      }
    }
  }

  private static void deleteDrafts(Path folder) throws IOException {
    try (var drafts = Files.newDirectoryStream(folder, DRAFT + "*")) {
      drafts.forEach(draft -> deleteQuietly(draft.toFile()));
    }
  }

  /** What cannot be deleted now does no harm, and the next start tries again. */
  private static void deleteQuietly(File file) {
    for (File entry : requireNonNullElse(file.listFiles(), new File[0])) {
      deleteQuietly(entry);
    }
    file.delete();
  }
}
