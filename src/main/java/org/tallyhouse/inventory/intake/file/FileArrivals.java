package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.intake.table.TableFormat;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.KeyedExecutor;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.crash.CrashGuard;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.values.Text;

/**
 * Makes the loads of each file that enters work/, or that a crash or another server has left there,
 * and hands them to {@link FileLoads}. A table may have to be read whole before its loads are
 * known, so that is done in the background unless an upload waits for it.
 */
@Service
public class FileArrivals {
  /** How soon a file is taken up that a restart, an outage or another server left in work/. */
  private static final Duration SWEEP = Duration.ofSeconds(2);

  private static final int SURVEY_THREADS = 2;

  private final Workers workers;
  private final StockFolders folders;
  private final StockFormats formats;
  private final FileRegistry registry;
  private final TableParts parts;
  private final FileLoads loads;
  private final CrashGuard crashes;
  private final KeyedExecutor leftOvers;
  private final KeyedExecutor surveys;

  @Inject
  public FileArrivals(
      Workers workers,
      StockFolders folders,
      StockFormats formats,
      FileRegistry registry,
      TableParts parts,
      FileLoads loads,
      CrashGuard crashes) {
    this.workers = workers;
    this.folders = folders;
    this.formats = formats;
    this.registry = registry;
    this.parts = parts;
    this.loads = loads;
    this.crashes = crashes;
    UnaryOperator<String> failure =
        name -> "The stock file " + name + " cannot be taken up, and will be tried again";
    this.leftOvers = workers.keyed(workers.pool("left-over-files", 1), failure);
    this.surveys = workers.keyed(workers.pool("table-survey", SURVEY_THREADS), failure);
  }

  public void start(@Observes Starting event) {
    workers.every("work-folder", SWEEP, this::sweep);
  }

  /** Each file is a task of its own, so that one which keeps failing holds up no other. */
  private void sweep() throws IOException {
    for (StockFile file : folders.unfinished()) {
      if (!loads.isBusyWith(file)) {
        leftOvers.executeIfIdle(
            keyOf(file), () -> folders.withOptions(file).ifPresent(this::begin));
      }
    }
  }

  private static String keyOf(StockFile file) {
    return Text.plain(file.storedName(), 255);
  }

  /**
   * Takes a finished file out of a drop folder. Returns false if another server has just done so.
   */
  boolean take(Path dropped, StockFile place) throws IOException {
    StockFile file;
    try {
      file = folders.admit(dropped, place);
    } catch (NoSuchFileException e) {
      if (Files.exists(dropped)) {
        throw e;
      }
      return false;
    }
    begin(file);
    return true;
  }

  private void begin(StockFile file) {
    if (formats.of(file.content()) instanceof TableFormat && !file.options().part()) {
      surveys.executeIfIdle(
          keyOf(file),
          () -> loads.underLease(file, (_, inWork) -> survey(inWork)).ifPresent(Runnable::run));
    } else {
      start(file, () -> FileHeader.read(formats, file.content()));
    }
  }

  /**
   * Finds a table's ship nodes. Returns what starts its loads, which must run once its lease is
   * free.
   */
  private Runnable survey(StockFile table) throws IOException {
    Load known = registry.find(table.token()).orElse(null);
    if (known != null) {
      return () -> loads.start(table, known);
    }
    FileHeader header;
    try (CrashGuard.Attempt attempt =
        crashes.begin("the table " + table.token(), "", MemoryBudget.BACKGROUND_PATIENCE)) {
      header =
          attempt.isGivenUp()
              ? FileHeader.failed(table.options(), CrashGuard.SET_ASIDE)
              : FileHeader.read(formats, table.content());
      if (header.needsSplitting()) {
        List<StockFile> all = parts.split(table, header.shipNodes(), true);
        return () -> all.forEach(this::begin);
      }
    } catch (BadFile e) {
      header = FileHeader.failed(table.options(), FileHeader.explain(e));
    }
    FileHeader found = header;
    Load load = registry.register(table, () -> found);
    return () -> loads.start(table, load);
  }

  /** Takes an upload's draft, whose header has been read. Returns its first load. */
  Load admit(Path draft, StockFile place, FileHeader header) throws IOException {
    if (!header.needsSplitting()) {
      return start(folders.admit(draft, place), () -> header);
    }
    try {
      Load first = null;
      for (StockFile part : parts.split(place.movedTo(draft), header.shipNodes(), false)) {
        Load load = start(part, () -> FileHeader.read(formats, part.content()));
        first = first == null ? load : first;
      }
      return requireNonNull(first);
    } catch (BadFile e) {
      return admit(draft, place, FileHeader.failed(place.options(), FileHeader.explain(e)));
    }
  }

  private Load start(StockFile file, Supplier<FileHeader> header) {
    Load load = registry.register(file, header);
    loads.start(file, load);
    return load;
  }
}
