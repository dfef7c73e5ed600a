package org.tallyhouse.inventory.intake.file;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.tallyhouse.inventory.intake.feed.StockFeeds;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.values.Text;

/**
 * Reports the files under in/ that nothing will take, because their folder is no feed's. They are
 * left where they are, and are taken once a feed of that name is made.
 */
@Service
@Exported
public class StrayFiles {
  private static final Logger LOG = Logger.getLogger(StrayFiles.class.getName());
  private static final Duration POLL = Duration.ofSeconds(2);

  /** No more of a folder's entries are looked at, since it may be somebody's archive. */
  private static final int MAX_ENTRIES = 1000;

  private static final int MAX_DEPTH = 4;

  /**
   * A folder with files that wait in vain.
   *
   * @param folder its path within in/
   * @param files how many it has, counted up to a thousand
   * @param newest the name of the one that was changed last
   */
  public record Folder(String folder, int files, String newest) {}

  private final StockFolders folders;
  private final StockFeeds feeds;
  private final Workers workers;
  private volatile List<Folder> found = List.of();

  @Inject
  public StrayFiles(StockFolders folders, StockFeeds feeds, Workers workers) {
    this.folders = folders;
    this.feeds = feeds;
    this.workers = workers;
  }

  public void start(@Observes Starting event) {
    workers.every("stray-files", POLL, this::poll);
  }

  public List<Folder> list() {
    return found;
  }

  private void poll() throws IOException {
    List<Path> all = folders.foldersOfIn();
    Set<String> ofFeeds = all.isEmpty() ? Set.of() : Set.copyOf(feeds.names());
    List<Folder> now = new ArrayList<>();
    for (Path folder : all) {
      look(folder, ofFeeds.contains(folder.getFileName().toString()), now);
    }
    for (Folder folder : now) {
      if (!found.contains(folder)) {
        LOG.warning(
            "The file %s in inventory/in/%s is not taken, because that folder is no feed's. Make a feed for it, or move it."
                .formatted(folder.newest(), folder.folder()));
      }
    }
    found = List.copyOf(now);
  }

  private void look(Path folder, boolean isOfFeed, List<Folder> strays) {
    List<Path> entries;
    try (Stream<Path> listed = Files.list(folder)) {
      entries =
          listed
              .limit(MAX_ENTRIES)
              .filter(path -> !TemporaryNames.matches(path.getFileName().toString()))
              .sorted()
              .toList();
    } catch (IOException | UncheckedIOException _) {
      // It is gone, or is a mount's own, such as lost+found.
      return;
    }
    Path within = folders.in().relativize(folder);
    List<Path> files =
        isOfFeed ? List.of() : entries.stream().filter(Files::isRegularFile).toList();
    files.stream()
        .max(Comparator.comparingLong(path -> path.toFile().lastModified()))
        .ifPresent(newest ->
            strays.add(
                new Folder(
                    Text.plain(within.toString(), 255),
                    files.size(),
                    Text.plain(newest.getFileName().toString(), 255))));
    for (Path entry : entries) {
      if (within.getNameCount() < MAX_DEPTH
          && strays.size() < 100
          && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
        look(entry, false, strays);
      }
    }
  }
}
