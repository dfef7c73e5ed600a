package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileEnd;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.settings.Settings;

/**
 * Watches in/ by polling, which works on network shares too, and takes each file once it is
 * finished.
 */
@Service
public class DropFolder {
  private static final Duration POLL = Duration.ofMillis(100);

  /**
   * How long a broken file must stay unchanged before it is taken, so that its writer is not cut
   * off.
   */
  private static final Duration QUIET_IF_BROKEN = Duration.ofSeconds(2);

  /** A file in in/. Its {@code end} is looked at only once it has not changed for one poll. */
  private record Sighting(
      Path path,
      long size,
      FileTime modified,
      Instant firstSeen,
      Instant lastChange,
      @Nullable CompletableFuture<FileEnd> end) {
    Sighting withEnd(CompletableFuture<FileEnd> found) {
      return new Sighting(path, size, modified, firstSeen, lastChange, found);
    }
  }

  private record Entry(Path path, BasicFileAttributes attributes) {}

  private final StockFolders folders;
  private final StockFormats formats;
  private final FileLoads loads;
  private final Workers workers;
  private final Stamps stamps;
  private final Duration patience;
  private final Executor probes;
  private Map<Path, Sighting> seen = Map.of();

  /** When the latest of the files arrived that were there before the server started. */
  private Instant latestEarlierArrival = Instant.EPOCH;

  private boolean firstPoll = true;

  @Inject
  public DropFolder(
      StockFolders folders,
      StockFormats formats,
      FileLoads loads,
      Workers workers,
      Stamps stamps,
      Settings settings) {
    this.folders = folders;
    this.formats = formats;
    this.loads = loads;
    this.workers = workers;
    this.stamps = stamps;
    this.patience = settings.duration("tallyhouse.inventory.file.patience", Duration.ofMinutes(1));
    this.probes = workers.pool("file-probe", 2);
  }

  public void start(@Observes Starting event) {
    workers.every("drop-folder", POLL, this::poll);
  }

  private void poll() throws IOException {
    Map<Path, Sighting> now = new LinkedHashMap<>();
    for (Entry entry : oldestFirst()) {
      now.put(entry.path(), sighting(entry));
    }
    seen = now;
    firstPoll = false;
    IOException failure = null;
    for (Sighting file : List.copyOf(now.values())) {
      try {
        if (isFinished(file)) {
          // Forget it, so that a new file of the same name is seen as new.
          now.remove(file.path());
          loads.take(file.path(), file.firstSeen());
        }
      } catch (IOException e) {
        // It keeps its time of arrival, and the next poll fails too and so logs nothing new.
        now.put(file.path(), file);
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private Sighting sighting(Entry entry) {
    Sighting before = seen.get(entry.path());
    long size = entry.attributes().size();
    FileTime modified = entry.attributes().lastModifiedTime();
    if (before != null && before.size() == size && before.modified().equals(modified)) {
      return before.end() != null
          ? before
          : before.withEnd(CompletableFuture.supplyAsync(() -> end(entry.path()), probes));
    }
    Instant now = stamps.next();
    boolean grows = before != null && size >= before.size();
    return new Sighting(
        entry.path(),
        size,
        modified,
        grows ? requireNonNull(before).firstSeen() : arrival(entry.path(), now),
        now,
        null);
  }

  private FileEnd end(Path path) {
    FileContent file = new FileContent(path, path.getFileName().toString(), null);
    try {
      return formats.of(file).end(file);
    } catch (IOException | RuntimeException e) {
      // The file may still be growing. If it is not, reading it will report what is wrong.
      return FileEnd.SHORT;
    }
  }

  /**
   * When a file that is seen for the first time has arrived. One that came while the server was
   * down must not be dated by the server's start, or it would seem to include the sales made in
   * between. It is dated by its ctime, which unlike its modification time no sender can set.
   */
  private Instant arrival(Path path, Instant now) {
    if (!firstPoll) {
      return now;
    }
    try {
      Instant changed =
          ((FileTime) Files.getAttribute(path, "unix:ctime"))
              .toInstant()
              .truncatedTo(ChronoUnit.MICROS);
      latestEarlierArrival =
          Collections.max(List.of(changed, latestEarlierArrival.plus(1, ChronoUnit.MICROS)));
      return Collections.min(List.of(latestEarlierArrival, now));
    } catch (IOException | UnsupportedOperationException e) {
      return now;
    }
  }

  private boolean isFinished(Sighting file) {
    if (file.end() == null) {
      return false;
    }
    // Waiting briefly keeps small files in order, while a large one does not hold up the others.
    FileEnd end =
        file.end().copy().completeOnTimeout(null, POLL.toMillis(), TimeUnit.MILLISECONDS).join();
    if (end == null) {
      return false;
    }
    Duration quiet =
        switch (end) {
          case WHOLE -> Duration.ZERO;
          case BROKEN -> QUIET_IF_BROKEN;
          case SHORT -> patience;
        };
    return Duration.between(file.lastChange(), stamps.next()).compareTo(quiet) >= 0;
  }

  private List<Entry> oldestFirst() throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(folders.in(), DropFolder::isWanted)) {
      for (Path path : files) {
        attributes(path)
            .filter(BasicFileAttributes::isRegularFile)
            .ifPresent(found -> entries.add(new Entry(path, found)));
      }
    }
    entries.sort(
        Comparator.comparing((Entry entry) -> entry.attributes().lastModifiedTime())
            .thenComparing(Entry::path));
    return entries;
  }

  private static boolean isWanted(Path path) {
    return !TemporaryNames.matches(path.getFileName().toString());
  }

  private static Optional<BasicFileAttributes> attributes(Path path) throws IOException {
    try {
      return Optional.of(
          Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }
}
