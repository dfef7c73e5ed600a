package org.tallyhouse.inventory.intake.file;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.tallyhouse.inventory.intake.feed.StockFeeds;
import org.tallyhouse.inventory.intake.format.FileEnd;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.settings.Settings;

/** Watches in/ and the folders of the feeds by polling, which works on network shares too. */
@Service
public class DropFolder {
  private static final Duration POLL = Duration.ofMillis(100);

  /** There may be hundreds of feeds, so their folders are looked at less often. */
  private static final Duration POLL_OF_FEEDS = Duration.ofMillis(400);

  private final StockFolders folders;
  private final StockFeeds feeds;
  private final FileArrivals arrivals;
  private final TakenTables tables;
  private final Workers workers;
  private final Function<Path, FolderWatch> newWatch;
  private final Map<String, FolderWatch> ofFeeds = new TreeMap<>();
  private volatile Set<String> feedNames = Set.of();

  @Inject
  public DropFolder(
      StockFolders folders,
      StockFormats formats,
      StockFeeds feeds,
      FileArrivals arrivals,
      TakenTables tables,
      Workers workers,
      Stamps stamps,
      Settings settings) {
    this.folders = folders;
    this.feeds = feeds;
    this.arrivals = arrivals;
    this.tables = tables;
    this.workers = workers;
    var waits =
        new FolderWatch.Waits(
            tables.rest(),
            settings.duration("tallyhouse.inventory.file.patience", Duration.ofMinutes(1)));
    Executor probes = workers.pool("file-probe", 2);
    this.newWatch = folder -> new FolderWatch(folder, formats, stamps, waits, probes);
  }

  public void start(@Observes Starting event) {
    FolderWatch plain = newWatch.apply(folders.in());
    workers.every(
        "drop-folder",
        POLL,
        () -> plain.poll((file, end, arrivedAt) -> take(file, end, arrivedAt, FileOptions.NONE)));
    workers.every("feed-names", POLL_OF_FEEDS, this::readFeedNames);
    workers.every("feed-folders", POLL_OF_FEEDS, this::pollFeeds);
  }

  /**
   * This is apart from the polls, so that files which arrive while the database is away are dated
   * rightly.
   */
  private void readFeedNames() {
    feedNames = Set.copyOf(feeds.names());
  }

  /** A folder that fails holds up no other. */
  private void pollFeeds() throws IOException {
    Set<String> names = feedNames;
    ofFeeds.keySet().retainAll(names);
    Exception failure = null;
    for (String name : new TreeSet<>(names)) {
      Path folder = folders.in().resolve(name);
      try {
        if (Files.notExists(folder)) {
          Files.createDirectory(folder);
        }
        ofFeeds
            .computeIfAbsent(name, _ -> newWatch.apply(folder))
            .poll((file, end, arrivedAt) -> {
              Optional<FileOptions> options = feeds.ofFolder(name);
              if (options.isPresent()) {
                take(file, end, arrivedAt, options.get());
              }
            });
      } catch (IOException | DatabaseFailure e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw new IOException(failure);
    }
  }

  private void take(Path dropped, FileEnd end, Instant arrivedAt, FileOptions options)
      throws IOException {
    StockFile place =
        folders.newPlace(dropped.getFileName().toString(), arrivedAt, null).with(options);
    if (end == FileEnd.UNMARKED || end == FileEnd.WITHIN_LINE) {
      tables.take(dropped, place);
    } else {
      arrivals.take(dropped, place);
    }
  }
}
