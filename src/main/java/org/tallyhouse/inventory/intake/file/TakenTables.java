package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Logger;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.settings.Settings;

/**
 * Takes dropped tables that have no end mark, and starts one again if it grows after all.
 *
 * <p>A writer that had only paused goes on writing to its open file, wherever that has been moved,
 * and even if it has been copied to another mount and deleted. So each table is kept open here for
 * a while. When one grows, its loads are withdrawn. Once it has rested again, it is read as a new
 * file that arrived just after the first, and so replaces whatever of that was applied.
 */
@Service
public class TakenTables {
  private static final Logger LOG = Logger.getLogger(TakenTables.class.getName());
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration WATCHED_FOR = Duration.ofHours(1);

  /** Each takes a file descriptor. The oldest go first. */
  private static final int MAX_WATCHED = 500;

  private static final class Watched {
    final FileChannel content;

    /** What was last made of it. */
    StockFile taken;

    long size;
    Instant lastChange;
    boolean hasGrown;

    Watched(FileChannel content, StockFile taken, Instant now) {
      this.content = content;
      this.taken = taken;
      this.size = requireNonNull(taken.options().size());
      this.lastChange = now;
    }
  }

  private final StockFolders folders;
  private final FileArrivals arrivals;
  private final FileRegistry registry;
  private final Workers workers;
  private final Clock clock;
  private final Duration rest;
  private final Queue<Watched> watched = new ConcurrentLinkedQueue<>();

  @Inject
  public TakenTables(
      StockFolders folders,
      FileArrivals arrivals,
      FileRegistry registry,
      Workers workers,
      Clock clock,
      Settings settings) {
    this.folders = folders;
    this.arrivals = arrivals;
    this.registry = registry;
    this.workers = workers;
    this.clock = clock;
    this.rest = settings.duration("tallyhouse.inventory.file.rest", Duration.ofSeconds(5));
  }

  public void start(@Observes Starting event) {
    workers.every("taken-tables", POLL, this::poll);
  }

  /** How long a table must stay unchanged before it is taken. */
  Duration rest() {
    return rest;
  }

  void take(Path dropped, StockFile place) throws IOException {
    FileChannel content;
    try {
      content = FileChannel.open(dropped, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
    } catch (NoSuchFileException | AccessDeniedException _) {
      // Another server has taken it, or its load will say that it cannot be read.
      arrivals.take(dropped, place);
      return;
    }
    boolean isWatched = false;
    try {
      StockFile sized = place.with(place.options().sized(content.size()));
      isWatched =
          arrivals.take(dropped, sized)
              && watched.add(new Watched(content, sized, clock.instant()));
    } finally {
      if (!isWatched) {
        content.close();
      }
    }
  }

  private void poll() throws IOException {
    int surplus = watched.size() - MAX_WATCHED;
    for (Watched table : List.copyOf(watched)) {
      Duration quiet = Duration.between(table.lastChange, clock.instant());
      boolean isOld = !table.hasGrown && (surplus-- > 0 || quiet.compareTo(WATCHED_FOR) > 0);
      OptionalLong size = isOld ? OptionalLong.empty() : sizeOf(table);
      if (size.isEmpty()) {
        watched.remove(table);
        table.content.close();
      } else if (size.getAsLong() != table.size) {
        registry.withdraw(
            table.taken.token(),
            "Its file went on growing after it was taken, and is read again as a new load.");
        table.size = size.getAsLong();
        table.lastChange = clock.instant();
        table.hasGrown = true;
      } else if (table.hasGrown && quiet.compareTo(rest) >= 0) {
        takeAgain(table);
      }
    }
  }

  /** Nothing, if its share has dropped the file. Then no writer can add to it either. */
  private static OptionalLong sizeOf(Watched table) {
    try {
      return OptionalLong.of(table.content.size());
    } catch (IOException _) {
      return OptionalLong.empty();
    }
  }

  private void takeAgain(Watched table) throws IOException {
    StockFile before = table.taken;
    Path draft = folders.newDraft();
    try {
      long size = Files.copy(Channels.newInputStream(table.content.position(0)), draft);
      DurableMoves.force(draft);
      if (size == table.size) {
        StockFile place =
            folders.newPlace(before.name(), before.arrivedAt().plus(1, ChronoUnit.MICROS), null);
        // A group id in the table itself may be that of the first reading for good.
        StockFile again =
            place.with(
                before
                    .options()
                    .sized(size)
                    .withParameters(Map.of(Header.GROUP_ID, place.token())));
        arrivals.take(draft, again);
        table.taken = again;
        table.hasGrown = false;
        LOG.warning(
            "The table %s grew after it had rested and was taken, and is read again. Have its sender write it under a temporary name."
                .formatted(before.name()));
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
