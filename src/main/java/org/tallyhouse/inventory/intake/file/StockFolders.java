package org.tallyhouse.inventory.intake.file;

import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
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

/**
 * The folders that a stock file moves through: in, work, and then done or error.
 *
 * <p>Each folder may be a mount of its own. No atomic move leads out of such an in/, so a file is
 * taken there by giving it a hidden name with its token, and is copied to work/ later. Whichever
 * copy a crash leaves behind, the token leads to the same load.
 */
@Service
@Exported
public class StockFolders {
  private static final String TAKEN = ".taken.";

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
    return work.resolve("." + file.token() + DurableMoves.DRAFT);
  }

  /** The files that are taken and not yet in done/ or error/, in the order of their arrival. */
  List<StockFile> unfinished() throws IOException {
    // While the share of in/ is away, the files in work/ must still be finished.
    List<StockFile> taken = Files.isReadable(in) ? filesIn(in) : List.of();
    return Stream.concat(taken.stream(), filesIn(work).stream())
        .sorted(Comparator.comparing(StockFile::token))
        .toList();
  }

  private List<StockFile> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(path -> folder.equals(in) ? takenAt(path) : StockFile.at(path))
          .flatMap(Optional::stream)
          .toList();
    }
  }

  private static Optional<StockFile> takenAt(Path path) {
    String name = path.getFileName().toString();
    return name.startsWith(TAKEN) && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
        ? StockFile.at(path, name.substring(TAKEN.length()))
        : Optional.empty();
  }

  /** Takes a dropped file or an upload's draft, and returns it at its new place. */
  StockFile admit(Path from, StockFile file) throws IOException {
    try {
      DurableMoves.rename(from, file.path());
      return file;
    } catch (AtomicMoveNotSupportedException e) {
      Path hidden = in.resolve(TAKEN + file.storedName());
      DurableMoves.rename(from, hidden);
      return file.movedTo(hidden);
    }
  }

  /** An unfinished file in work/, or nothing if another server has moved it on meanwhile. */
  Optional<StockFile> bringIntoWork(StockFile file) throws IOException {
    if (Files.notExists(file.path())) {
      return Optional.empty();
    }
    if (file.path().startsWith(work)) {
      return Optional.of(file);
    }
    Path place = work.resolve(file.storedName());
    DurableMoves.move(file.path(), place);
    return Optional.of(file.movedTo(place));
  }

  void moveToDone(StockFile file) throws IOException {
    DurableMoves.move(file.path(), done.resolve(file.path().getFileName()));
  }

  void moveToError(StockFile file, String note) throws IOException {
    Files.writeString(error.resolve(file.storedName() + ".err"), note + System.lineSeparator());
    DurableMoves.move(file.path(), error.resolve(file.path().getFileName()));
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
    for (Path folder : List.of(in, work, done, error)) {
      for (StockFile file : filesIn(folder)) {
        try {
          if (!finished.contains(file.token())) {
            Files.copy(
                file.path(),
                target.resolve(file.storedName()),
                StandardCopyOption.REPLACE_EXISTING);
          }
        } catch (NoSuchFileException e) {
          Logger.getLogger(StockFolders.class.getName())
              .log(Level.FINE, "The file has moved on", e);
        }
      }
    }
  }

  /** The files in done/ that arrived before a time, and the drafts that were cut off by then. */
  public List<Path> doneBefore(Instant time, int most) throws IOException {
    try (Stream<Path> finished = Files.list(done);
        Stream<Path> unfinished = Files.list(work)) {
      return Stream.concat(
              finished.filter(path -> arrivedBefore(path, time) || isAbandonedDraft(path, time)),
              unfinished.filter(path -> isAbandonedDraft(path, time)))
          .limit(most)
          .toList();
    }
  }

  private static boolean arrivedBefore(Path path, Instant time) {
    return StockFile.at(path).filter(file -> file.arrivedAt().isBefore(time)).isPresent();
  }

  private static boolean isAbandonedDraft(Path path, Instant time) {
    return path.toString().endsWith(DurableMoves.DRAFT)
        && Instant.ofEpochMilli(path.toFile().lastModified())
            .plus(Duration.ofHours(1))
            .isBefore(time);
  }
}
