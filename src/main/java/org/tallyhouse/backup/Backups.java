package org.tallyhouse.backup;

import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.tallyhouse.access.AuditLog;
import org.tallyhouse.access.Caller;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.intake.file.StockFolders;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;

/** Copies a running server's Derby database, keys and unfinished files into a new home folder. */
@Service
public class Backups {
  private static final DateTimeFormatter NAME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSS'Z'").withZone(ZoneOffset.UTC);
  private static final String DRAFT = "unfinished";
  private static final List<String> COPIED =
      List.of(
          "tallyhouse.properties",
          "admin-password",
          "jms-password",
          "jms-subscriber-password",
          "metrics-password",
          "keys",
          "extensions");

  /**
   * A backup.
   *
   * @param startedAt the backup holds everything that was committed before this time
   */
  public record Backup(String folder, Instant startedAt, long bytes) {}

  private final Database database;
  private final Home home;
  private final StockFolders stock;
  private final AuditLog audit;
  private final Clock clock;
  private final Semaphore oneAtATime = new Semaphore(1);

  @Inject
  public Backups(Database database, Home home, StockFolders stock, AuditLog audit, Clock clock) {
    this.database = database;
    this.home = home;
    this.stock = stock;
    this.audit = audit;
    this.clock = clock;
  }

  public Backup take(Caller caller) throws IOException {
    if (!database.dialect().isEmbedded()) {
      throw Refusal.conflict("This server runs on PostgreSQL; back that up with pg_dump.");
    }
    if (!oneAtATime.tryAcquire()) {
      throw Refusal.conflict("A backup is being taken.");
    }
    Path draft = home.path().resolve("backups").resolve(DRAFT);
    try {
      Instant start = clock.instant();
      FileUtils.deleteDirectory(draft.toFile());
      write(new Home(home.privateFolder("backups").resolve(DRAFT)));
      Path folder = Files.move(draft, draft.resolveSibling(NAME.format(start)));
      database.run(tx -> audit.record(tx, caller, "back up", "backup " + folder.getFileName()));
      return new Backup(folder.toString(), start, FileUtils.sizeOfDirectory(folder.toFile()));
    } finally {
      FileUtils.deleteQuietly(draft.toFile());
      oneAtATime.release();
    }
  }

  private void write(Home copy) throws IOException {
    String databases = copy.privateFolder("database").toString();
    stock.copyUnfinished(
        copy,
        () ->
            database.once(tx -> tx.update("CALL SYSCS_UTIL.SYSCS_BACKUP_DATABASE(?)", databases)));
    for (String name : COPIED) {
      if (Files.exists(home.path().resolve(name))) {
        copy(home.path().resolve(name), copy.path().resolve(name));
      }
    }
    // Force the files to disk, so that a power cut after the reply cannot lose the backup.
    try (Stream<Path> files = Files.walk(copy.path())) {
      for (Path file : files.filter(Files::isRegularFile).filter(Files::isWritable).toList()) {
        try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
          written.force(true);
        }
      }
    }
  }

  /** Keeps the file permissions, since some of the files are secret. */
  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
      }
    }
  }
}
