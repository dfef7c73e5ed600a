package org.tallyhouse.inventory.intake.file;

import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;

/**
 * The folders that a stock file moves through: in, work, and then done or error.
 *
 * <p>Each folder may be a mount of its own. No atomic move leads out of such an in/, so a file is
 * taken there by giving it a hidden name with its token, and is copied to work/ later. Whichever
 * copy a crash leaves behind, the token leads to the same load.
 *
 * <p>A file's {@link FileOptions} lie in a hidden file that is named by its token. That is written
 * before the file enters work/, and then moves to options/, where a backup that is under way may
 * still need it.
 */
@Service
@Exported
public class StockFolders {
  private static final String TAKEN = ".taken.";
  private static final String OPTIONS = ".options";

  private final Path in;
  private final Path work;
  private final Path done;
  private final Path error;
  private final Path usedOptions;

  @Inject
  public StockFolders(Home home) {
    this.in = home.folder("inventory/in");
    this.work = home.folder("inventory/work");
    this.done = home.folder("inventory/done");
    this.error = home.folder("inventory/error");
    this.usedOptions = home.folder("inventory/options");
  }

  Path in() {
    return in;
  }

  /** A new, unique place in work/ for a file. */
  StockFile newPlace(String name, Instant arrivedAt, @Nullable Charset charset) {
    return StockFile.in(work, name, arrivedAt, charset);
  }

  /** A new place in work/, where a file is written until it is whole. */
  Path newDraft() {
    return work.resolve("." + UUID.randomUUID() + DurableMoves.DRAFT);
  }

  /** The files that are taken and not yet in done/ or error/, in the order of their arrival. */
  List<StockFile> unfinished() throws IOException {

    return Stream.concat(taken().stream(), filesIn(work).stream())
        .sorted(Comparator.comparing(StockFile::token))
        .toList();
  }

  /** The files that are taken but still lie in in/, or in one of its folders. */
  private List<StockFile> taken() throws IOException {
    // While the share of in/ is away, the files in work/ must still be finished.
    if (!Files.isReadable(in)) {
      return List.of();
    }
    List<StockFile> taken = new ArrayList<>(filesIn(in));
    for (Path folder : foldersOfIn()) {
      taken.addAll(Files.isReadable(folder) ? filesIn(folder) : List.of());
    }
    return List.copyOf(taken);
  }

  /** The folders in in/, whether they are those of feeds or not. */
  List<Path> foldersOfIn() throws IOException {
    try (Stream<Path> entries = Files.list(in)) {
      return entries
          .filter(path -> !path.getFileName().toString().startsWith("."))
          .filter(Files::isDirectory)
          .sorted()
          .toList();
    }
  }

  private List<StockFile> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(path -> folder.startsWith(in) ? takenAt(path) : StockFile.at(path))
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
    saveOptions(file);
    try {
      return moveIn(from, file);
    } catch (NoSuchFileException | AccessDeniedException e) {
      Files.deleteIfExists(optionsOf(work, file));
      throw e;
    }
  }

  private void saveOptions(StockFile file) throws IOException {
    if (!file.options().equals(FileOptions.NONE)) {
      Path draft = newDraft();
      Files.writeString(
          draft, file.options().json(), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
      DurableMoves.rename(draft, optionsOf(work, file));
    }
  }

  /** An unfinished file with its stored options, or nothing if it has been finished meanwhile. */
  Optional<StockFile> withOptions(StockFile file) throws IOException {
    try {
      return Optional.of(file.with(FileOptions.read(Files.readString(optionsOf(work, file)))));
    } catch (NoSuchFileException _) {
      return Optional.of(file).filter(plain -> Files.exists(plain.path()));
    }
  }

  private static Path optionsOf(Path folder, StockFile file) {
    return folder.resolve("." + file.token() + OPTIONS);
  }

  /** The place in work/ for one ship node's part of a file. */
  StockFile placeOfPart(StockFile file, int number, FileOptions options) {
    return file.part(work, number, options);
  }

  private StockFile moveIn(Path from, StockFile file) throws IOException {
    try {
      DurableMoves.rename(from, file.path());
      return file;
    } catch (AtomicMoveNotSupportedException _) {
      Path hidden = from.resolveSibling(TAKEN + file.storedName());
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
    putAway(file, done);
  }

  private void putAway(StockFile file, Path folder) throws IOException {
    DurableMoves.move(file.path(), folder.resolve(file.storedName()));
    if (Files.exists(optionsOf(work, file))) {
      DurableMoves.move(optionsOf(work, file), optionsOf(usedOptions, file));
    }
  }

  void moveToError(StockFile file, String note) throws IOException {
    Files.writeString(error.resolve(file.storedName() + ".err"), note + System.lineSeparator());
    putAway(file, error);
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
    copy(taken(), finished, target);
    for (Path folder : List.of(work, done, error)) {
      copy(filesIn(folder), finished, target);
    }
  }

  private void copy(List<StockFile> files, Set<String> finished, Path target) throws IOException {
    for (StockFile file : files) {
      if (!finished.contains(file.token())) {
        copyIfThere(file.path(), target.resolve(file.storedName()));
        copyIfThere(optionsOf(work, file), optionsOf(target, file));
        copyIfThere(optionsOf(usedOptions, file), optionsOf(target, file));
      }
    }
  }

  private static void copyIfThere(Path from, Path to) throws IOException {
    try {
      Files.copy(from, to, StandardCopyOption.REPLACE_EXISTING);
    } catch (NoSuchFileException e) {
      Logger.getLogger(StockFolders.class.getName()).log(Level.FINE, "The file has moved on", e);
    }
  }

  /**
   * The files in done/ that arrived before a time, and the drafts and options that are left from
   * then.
   */
  public List<Path> doneBefore(Instant time, int most) throws IOException {
    Set<Path> needed =
        unfinished().stream().map(file -> optionsOf(work, file)).collect(Collectors.toSet());
    try (Stream<Path> finished = Files.list(done);
        Stream<Path> options = Files.list(usedOptions);
        Stream<Path> unfinished = Files.list(work)) {
      return Stream.concat(
              finished.filter(path -> arrivedBefore(path, time) || isLeftOver(path, time)),
              Stream.concat(options, unfinished)
                  .filter(path -> isLeftOver(path, time) && !needed.contains(path)))
          .limit(most)
          .toList();
    }
  }

  private static boolean arrivedBefore(Path path, Instant time) {
    return StockFile.at(path).filter(file -> file.arrivedAt().isBefore(time)).isPresent();
  }

  private static boolean isLeftOver(Path path, Instant time) {
    return Stream.of(DurableMoves.DRAFT, OPTIONS).anyMatch(path.toString()::endsWith)
        && Instant.ofEpochMilli(path.toFile().lastModified())
            .plus(Duration.ofHours(1))
            .isBefore(time);
  }
}
