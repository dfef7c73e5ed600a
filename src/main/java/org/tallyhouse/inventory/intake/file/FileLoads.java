package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.KeyedExecutor;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.crash.CrashGuard;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseSession;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transactions;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.values.Text;

/**
 * Sees each file in work/ through to done/ or error/. The files of one ship node are read one after
 * another, and those of different nodes side by side.
 */
@Service
public class FileLoads {
  private static final int THREADS = 4;
  private static final int READ_ATTEMPTS = 3;

  /** How soon a file is taken up that a restart, an outage or another server left in work/. */
  private static final Duration SWEEP = Duration.ofSeconds(2);

  private final Database database;
  private final Workers workers;
  private final Leases leases;
  private final StockFolders folders;
  private final StockFormats formats;
  private final FileRegistry registry;
  private final FileQueue queue;
  private final Duration stall;
  private final KeyedExecutor byShipNode;
  private final KeyedExecutor leftOvers;
  private final MemoryBudget budget;
  private final CrashGuard crashes;

  /** The tokens of the files that this server is dealing with. */
  private final Set<String> claimed = ConcurrentHashMap.newKeySet();

  @Inject
  public FileLoads(
      Database database,
      Workers workers,
      Leases leases,
      StockFolders folders,
      StockFormats formats,
      FileRegistry registry,
      FileQueue queue,
      Settings settings,
      MemoryBudget budget,
      CrashGuard crashes) {
    this.crashes = crashes;
    this.budget = budget;
    this.database = database;
    this.workers = workers;
    this.leases = leases;
    this.folders = folders;
    this.formats = formats;
    this.registry = registry;
    this.queue = queue;
    this.stall = settings.duration("tallyhouse.inventory.file.resend", Duration.ofSeconds(10));
    this.byShipNode =
        workers.keyed(
            workers.pool("translator", THREADS),
            shipNode ->
                "A stock file of ship node "
                    + shipNode
                    + " was cut short, and will be tried again");
    this.leftOvers =
        workers.keyed(
            workers.pool("left-over-files", 1),
            name -> "The stock file " + name + " cannot be taken up, and will be tried again");
  }

  public void start(@Observes Starting event) {
    workers.every("work-folder", SWEEP, this::sweep);
  }

  /** Each file is a task of its own, so that one which keeps failing holds up no other. */
  private void sweep() throws IOException {
    for (StockFile file : folders.unfinished()) {
      leftOvers.executeIfIdle(Text.plain(file.storedName(), 255), () -> resume(file));
    }
  }

  private void resume(StockFile file) {
    if (Files.exists(file.path()) && claimed.add(file.token())) {
      begin(file, this::header, null);
    }
  }

  private FileHeader header(StockFile file) {
    return FileHeader.read(formats, file.content());
  }

  /** Takes a finished file out of the drop folder, unless another server has just done so. */
  void take(Path dropped, Instant arrivedAt) throws IOException {
    StockFile file = folders.newPlace(dropped.getFileName().toString(), arrivedAt, null);
    try {
      admit(dropped, file, this::header, null);
    } catch (NoSuchFileException e) {
      if (Files.exists(dropped)) {
        throw e;
      }
    }
  }

  /** Takes a whole file, and returns its load. */
  Load admit(
      Path from, StockFile file, Function<StockFile, FileHeader> header, @Nullable String sentBy)
      throws IOException {
    claimed.add(file.token());
    StockFile taken;
    try {
      taken = folders.admit(from, file);
    } catch (IOException | RuntimeException e) {
      claimed.remove(file.token());
      throw e;
    }
    return begin(taken, header, sentBy);
  }

  private Load begin(
      StockFile file, Function<StockFile, FileHeader> header, @Nullable String sentBy) {
    boolean queued = false;
    try {
      Load load = registry.register(file, () -> header.apply(file), sentBy);
      if (!waitsForOperator(load)) {
        byShipNode.execute(
            requireNonNullElse(load.options().shipNode(), ""), () -> process(file, load.id()));
        queued = true;
      }
      return load;
    } finally {
      if (!queued) {
        claimed.remove(file.token());
      }
    }
  }

  private void process(StockFile file, long loadId) throws IOException {
    try (DatabaseSession session = database.openSession()) {
      Optional<Leases.Lease> taken = leases.acquire("stock file " + file.token(), session);
      if (taken.isPresent()) {
        try {
          Optional<StockFile> inWork = folders.bringIntoWork(file);
          if (inWork.isPresent()) {
            feedOrSetAside(session, inWork.get(), loadId);
          }

        } finally {
          taken.get().close();
        }
      }
    } finally {
      claimed.remove(file.token());
    }
  }

  /** The file of a load that is set aside stays in work/, until that is resumed or cancelled. */
  private static boolean waitsForOperator(Load load) {
    return load.isSetAside() && load.state().isOpen();
  }

  private void feedOrSetAside(Transactions session, StockFile file, long loadId)
      throws IOException {
    Load load = find(session, loadId);
    if (waitsForOperator(load)) {
      return;
    }
    String progress = load.received().tally().messages() + " messages";
    try (CrashGuard.Attempt attempt =
        crashes.begin("the file of load " + loadId, progress, MemoryBudget.BACKGROUND_PATIENCE)) {
      if (attempt.isGivenUp()) {
        registry.setAside(loadId);
      } else {
        putAway(file, feed(session, file, load));
      }
    }
  }

  /**
   * Sends a file's messages, and then again any that get lost, until its load has all or is closed.
   */
  private Load feed(Transactions session, StockFile file, Load before) {
    int failedReads = 0;
    long loadId = before.id();
    Load load = before;
    while (load.state().isOpen() && !load.received().hasAll()) {
      try (FileQueue.Sender sender = queue.open(loadId)) {
        FileFeed pass = new FileFeed(session, workers, sender, stall, load, budget);
        load = pass.feed(formats.of(file.content()), file.content());
        if (pass.isDelivered()) {
          break;
        }
      } catch (BadFile | IOException | UncheckedIOException e) {
        if (e instanceof BadFile || ++failedReads == READ_ATTEMPTS) {
          registry.fail(loadId, FileHeader.explain(e));
        } else {
          workers.pause(Duration.ofSeconds(failedReads));
        }
        load = find(session, loadId);
      }
    }
    return load;
  }

  private static Load find(Transactions session, long loadId) {
    return session.get(tx -> tx.find(Load.class, loadId).orElseThrow());
  }

  private void putAway(StockFile file, Load load) throws IOException {
    if (Files.notExists(file.path())) {
      return;
    }
    if (load.state().isVoid()) {
      folders.moveToError(file, requireNonNull(load.reason()));
    } else {
      folders.moveToDone(file);
    }
  }
}
