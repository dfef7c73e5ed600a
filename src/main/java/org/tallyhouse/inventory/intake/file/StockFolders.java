package org.tallyhouse.inventory.intake.file;

import jakarta.inject.Inject;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;

/** The folders that a stock file moves through: in, work, and then done or error. */
@Service
@Exported
public class StockFolders {
  private static final String DRAFT = ".upload";

  private final Path in;
  private final Path work;
  private final Path done;
  private final Path error;

  @Inject
  public StockFolders(Home home) {
    this.in = home.folder("inventory/in");
    this.work = home.folder("inventory/work");
    this.done = home.folder("inventory/done");
    this.error = home.folder("inventory/error");
  }

  Path in() {
    return in;
  }

  /** A new, unique place in work/ for a file. */
  StockFile newPlace(String name, Instant arrivedAt, @Nullable Charset charset) {
    return StockFile.in(work, name, arrivedAt, charset);
  }

  /** Where an upload is written until it is whole. */
  Path draft(StockFile file) {
    return work.resolve("." + file.token() + DRAFT);
  }

  /** The files in work/, in the order of their arrival. */
  List<StockFile> inWork() throws IOException {
    return filesIn(work);
  }

  private static List<StockFile> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(StockFile::at)
          .flatMap(Optional::stream)
          .sorted(Comparator.comparing(StockFile::token))
          .toList();
    }
  }

  /**
   * Moves a file to its place in work/, and syncs the folder so that the move survives a power cut.
   */
  void admit(Path from, StockFile file) throws IOException {
    Files.move(from, file.path(), StandardCopyOption.ATOMIC_MOVE);
    // Windows cannot open a folder, and needs no more than the move.
    if (File.separatorChar == '/') {
      try (FileChannel folder = FileChannel.open(work)) {
        folder.force(true);
      }
    }
  }

  void moveToDone(StockFile file) throws IOException {
    Files.move(file.path(), done.resolve(file.path().getFileName()));
  }

  void moveToError(StockFile file, String note) throws IOException {
    Files.writeString(
        error.resolve(file.path().getFileName() + ".err"), note + System.lineSeparator());
    Files.move(file.path(), error.resolve(file.path().getFileName()));
  }

  /**
   * For a backup: copies the database, and then copies to the backup's work/ each file that was
   * unfinished when that began. A file that has been finished since is included, because the copy
   * of the database may not know that.
   */
  public void copyUnfinished(Home copy, Runnable copyDatabase) throws IOException {
    Set<String> finished = new HashSet<>();
    for (Path folder : List.of(done, error)) {
      filesIn(folder).forEach(file -> finished.add(file.token()));
    }
    copyDatabase.run();
    Path target = new StockFolders(copy).work;
    // The folders are read in the order in which files move, so that a moving file is not missed.
    for (Path folder : List.of(work, done, error)) {
      for (StockFile file : filesIn(folder)) {
        try {
          if (!finished.contains(file.token())) {
            Files.copy(
                file.path(),
                target.resolve(file.path().getFileName()),
                StandardCopyOption.REPLACE_EXISTING);
          }
        } catch (NoSuchFileException e) {
          Logger.getLogger(StockFolders.class.getName())
              .log(Level.FINE, "The file has moved on", e);
        }
      }
    }
  }

  /** The files in done/ that arrived before a time, and what is left of uploads cut off by then. */
  public List<Path> doneBefore(Instant time, int most) throws IOException {
    try (Stream<Path> finished = Files.list(done);
        Stream<Path> unfinished = Files.list(work)) {
      return Stream.concat(
              finished.filter(
                  path ->
                      StockFile.at(path)
                          .filter(file -> file.arrivedAt().isBefore(time))
                          .isPresent()),
              unfinished.filter(path -> path.toString().endsWith(DRAFT) && isAbandoned(path, time)))
          .limit(most)
          .toList();
    }
  }

  private static boolean isAbandoned(Path draft, Instant time) {
    Instant written = Instant.ofEpochMilli(draft.toFile().lastModified());
    return written.plus(Duration.ofHours(1)).isBefore(time);
  }
}
