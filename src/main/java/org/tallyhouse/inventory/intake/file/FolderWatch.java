package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNull;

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
import org.tallyhouse.platform.Stamps;

/** Looks at one drop folder again and again, and hands over each file once it is finished. */
final class FolderWatch {
  /**
   * A row that is cut off can name another item or ship node, which no second reading puts right.
   */
  private static final int RESTS_WITHIN_LINE = 6;

  /** How long a look at a file's end may hold up the files after it. */
  private static final Duration PROBE_WAIT = Duration.ofMillis(100);

  /**
   * How long a file must stay unchanged before it is taken.
   *
   * @param rest for one that has no end mark
   * @param patience for one that ends short
   */
  record Waits(Duration rest, Duration patience) {}

  /** Takes a finished file away. */
  interface Taker {
    void take(Path file, FileEnd end, Instant arrivedAt) throws IOException;
  }

  /**
   * How long a broken file must stay unchanged before it is taken, so that its writer is not cut
   * off.
   */
  private static final Duration QUIET_IF_BROKEN = Duration.ofSeconds(2);

  /**
   * A file in the folder. Its {@code end} is looked at only once it has not changed for one poll.
   */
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

  private final Path folder;
  private final StockFormats formats;
  private final Stamps stamps;
  private final Waits waits;
  private final Executor probes;
  private Map<Path, Sighting> seen = Map.of();

  /** When the latest of the files arrived that were there before the first look. */
  private Instant latestEarlierArrival = Instant.EPOCH;

  private boolean firstPoll = true;

  FolderWatch(Path folder, StockFormats formats, Stamps stamps, Waits waits, Executor probes) {
    this.folder = folder;
    this.formats = formats;
    this.stamps = stamps;
    this.waits = waits;
    this.probes = probes;
  }

  void poll(Taker taker) throws IOException {
    Map<Path, Sighting> now = new LinkedHashMap<>();
    for (Entry entry : oldestFirst()) {
      now.put(entry.path(), sighting(entry));
    }
    seen = now;
    firstPoll = false;
    IOException failure = null;
    for (Sighting file : List.copyOf(now.values())) {
      try {
        FileEnd end = endIfFinished(file);
        if (end != null) {
          take(taker, file, end);
        }
      } catch (IOException e) {
        // It keeps its time of arrival, and the next poll fails too and so logs nothing new.
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  private void take(Taker taker, Sighting file, FileEnd end) throws IOException {
    try {
      taker.take(file.path(), end, file.firstSeen());
    } finally {
      // Once it is gone it is forgotten, so that a new file of the same name is seen as new.
      if (attributes(file.path())
          .filter(there -> there.lastModifiedTime().equals(file.modified()))
          .isEmpty()) {
        seen.remove(file.path());
      }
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
    } catch (IOException | RuntimeException _) {
      // The file may still be growing. If it is not, reading it will report what is wrong.
      return FileEnd.SHORT;
    }
  }

  /**
   * When a file that is seen for the first time has arrived. One that came while the server was
   * down, or before its folder was a feed's, must not be dated by the first look, or it would seem
   * to include the sales made in between. It is dated by its ctime, which unlike its modification
   * time no sender can set.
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
    } catch (IOException | UnsupportedOperationException _) {
      return now;
    }
  }

  private @Nullable FileEnd endIfFinished(Sighting file) throws IOException {
    if (file.end() == null) {
      return null;
    }
    // Waiting briefly keeps small files in order, while a large one does not hold up the others.
    FileEnd end =
        file.end()
            .copy()
            .completeOnTimeout(null, PROBE_WAIT.toMillis(), TimeUnit.MILLISECONDS)
            .join();
    if (end == null) {
      return null;
    }
    Duration quiet =
        switch (end) {
          case WHOLE -> Duration.ZERO;
          case BROKEN -> QUIET_IF_BROKEN;
          case UNMARKED -> waits.rest();
          case WITHIN_LINE -> waits.rest().multipliedBy(RESTS_WITHIN_LINE);
          case SHORT -> waits.patience();
        };
    return Duration.between(file.lastChange(), stamps.next()).compareTo(quiet) >= 0
            && isUnchanged(file)
        ? end
        : null;
  }

  /** The files before it may have taken a while. */
  private static boolean isUnchanged(Sighting file) throws IOException {
    return attributes(file.path()).filter(there -> there.size() == file.size()).isPresent();
  }

  private List<Entry> oldestFirst() throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, FolderWatch::isWanted)) {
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
    } catch (NoSuchFileException _) {
      return Optional.empty();
    }
  }
}
