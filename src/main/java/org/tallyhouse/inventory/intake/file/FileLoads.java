package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.KeyedExecutor;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.crash.CrashGuard;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.DatabaseSession;
import org.tallyhouse.platform.db.Leases;
import org.tallyhouse.platform.db.Transactions;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.settings.Settings;

/**
 * Sees each file in work/ through to done/ or error/. The files of one ship node are read one after
 * another, and those of different nodes side by side.
 */
@Service
public class FileLoads {
  private static final int THREADS = 4;
  private static final int READ_ATTEMPTS = 3;

  /** What is done with a file while no other server can touch it. */
  interface Leased<T> {
    T with(Transactions session, StockFile inWork) throws IOException;
  }

  private final Database database;
  private final Workers workers;
  private final Leases leases;
  private final StockFolders folders;
  private final StockFormats formats;
  private final FileRegistry registry;
  private final FileQueue queue;
  private final Duration stall;
  private final KeyedExecutor byShipNode;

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
  }

  boolean isBusyWith(StockFile file) {
    return claimed.contains(file.token());
  }

  /** Has a file read into its load, unless that is under way. */
  void start(StockFile file, Load load) {
    if (waitsForOperator(load) || !claimed.add(file.token())) {
      return;
    }
    try {
      byShipNode.execute(
          requireNonNullElse(load.options().shipNode(), ""), () -> process(file, load.id()));
    } catch (RuntimeException e) {
      claimed.remove(file.token());
      throw e;
    }
  }

  private void process(StockFile file, long loadId) throws IOException {
    try {
      underLease(file, (session, inWork) -> readOrSetAside(session, inWork, loadId));
    } finally {
      claimed.remove(file.token());
    }
  }

  /** Brings a file into work/ and works on it, unless another server has it or has finished it. */
  <T> Optional<T> underLease(StockFile file, Leased<T> work) throws IOException {
    try (DatabaseSession session = database.openSession()) {
      Optional<Leases.Lease> taken = leases.acquire("stock file " + file.token(), session);
      if (taken.isEmpty()) {
        return Optional.empty();
      }
      try {
        Optional<StockFile> inWork = folders.bringIntoWork(file);
        return inWork.isEmpty() ? Optional.empty() : Optional.of(work.with(session, inWork.get()));
      } finally {
        taken.get().close();
      }
    }
  }

  /** The file of a load that is set aside stays in work/, until that is resumed or cancelled. */
  private static boolean waitsForOperator(Load load) {
    return load.isSetAside() && load.state().isOpen();
  }

  private Load readOrSetAside(Transactions session, StockFile file, long loadId)
      throws IOException {
    Load load = find(session, loadId);
    if (waitsForOperator(load)) {
      return load;
    }
    String progress = load.received().tally().messages() + " messages";
    try (CrashGuard.Attempt attempt =
        crashes.begin("the file of load " + loadId, progress, MemoryBudget.BACKGROUND_PATIENCE)) {
      if (attempt.isGivenUp()) {
        registry.setAside(loadId);
      } else {
        putAway(file, read(session, file, load));
      }
    }
    return load;
  }

  /**
   * Sends a file's messages, and then again any that get lost, until its load has all or is closed.
   */
  private Load read(Transactions session, StockFile file, Load before) {
    String ofTable = before.tableOptions();
    FileContent content =
        ofTable == null ? file.content() : file.content().with(FileOptions.read(ofTable));
    int failedReads = 0;
    long loadId = before.id();
    Load load = before;
    while (load.state().isOpen() && !load.received().hasAll()) {
      try (FileQueue.Sender sender = queue.open(loadId)) {
        FilePass pass = new FilePass(session, workers, sender, stall, load, budget);
        load = pass.run(formats.of(content), content);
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
