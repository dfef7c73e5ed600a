package org.tallyhouse.inventory.intake.workbook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Inject;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.intake.format.BadFile;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileEnd;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.intake.table.Columns;
import org.tallyhouse.inventory.intake.table.HeadingSearch;
import org.tallyhouse.inventory.intake.table.RowSource;
import org.tallyhouse.inventory.intake.table.TableAttributes;
import org.tallyhouse.inventory.intake.table.TableFormat;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.values.Text;

/** An Excel workbook. Its count is on the one visible sheet that has the headings of one. */
@Service
public class WorkbookFormat extends TableFormat {
  private static final int MAX_SHEETS = 200;

  /** The heap for the parser and a row, apart from the workbook's texts. */
  private static final long BASE_HEAP = 16 * MemoryBudget.MEGABYTE;

  /** An upload waits for this too. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** A file as it is on disk, under any name. */
  private record Version(Object fileKey, long size, FileTime modified) {}

  private final MemoryBudget budget;
  private final Home home;

  /** A workbook is opened two or three times, and its check takes as long as reading it. */
  private final Cache<Version, WorkbookCheck> checks =
      Caffeine.newBuilder()
          .maximumSize(8)
          .expireAfterWrite(Duration.ofMinutes(10))
          .softValues()
          .build();

  @Inject
  public WorkbookFormat(MemoryBudget budget, Home home) {
    this.budget = budget;
    this.home = home;
  }

  @Override
  public boolean claims(FileContent file) {
    return isNamed(file, ".xlsx");
  }

  /** A workbook ends with its table of contents, so one that opens is whole. */
  @Override
  public FileEnd end(FileContent file) throws IOException {
    if (file.isGzip()) {
      return endOfGzip(file);
    }
    try {
      new ZipFile(file.path().toFile(), ISO_8859_1).close();
      return FileEnd.WHOLE;
    } catch (ZipException _) {
      return "PK".startsWith(file.start()) || file.start().startsWith("PK")
          ? FileEnd.SHORT
          : FileEnd.BROKEN;
    }
  }

  @Override
  public RowSource open(FileContent file) throws BadFile, IOException {
    Deque<Closeable> opened = new ArrayDeque<>();
    Closeable all = () -> IOUtils.close(opened.toArray(Closeable[]::new));
    RowSource rows = null;
    try {
      Path path = file.isGzip() ? unpacked(file, opened) : file.path();
      WorkbookCheck check = check(file.path(), path);
      opened.push(budget.take("workbooks", BASE_HEAP + check.heap(), PATIENCE)::close);
      ReadableWorkbook workbook =
          new ReadableWorkbook(path.toFile(), new ReadingOptions(check.hasStyles(), false));
      opened.push(workbook);
      rows = rowsOf(workbook, check, file.options(), all);
      return rows;
    } catch (Refusal | Workers.Stopped e) {
      throw e;
    } catch (ZipException | EOFException | RuntimeException e) {
      throw unreadable(e);
    } finally {
      if (rows == null) {
        all.close();
      }
    }
  }

  private WorkbookCheck check(Path file, Path unpacked) throws BadFile, IOException {
    BasicFileAttributes onDisk = Files.readAttributes(file, BasicFileAttributes.class);
    var version =
        new Version(
            requireNonNullElse(onDisk.fileKey(), file), onDisk.size(), onDisk.lastModifiedTime());
    WorkbookCheck check = checks.getIfPresent(version);
    if (check == null) {
      check = new WorkbookCheck(unpacked, budget.ownerLimit() - BASE_HEAP);
      checks.put(version, check);
    }
    return check;
  }

  /** The parts of a workbook are read in no fixed order, so it has to be a file. */
  private Path unpacked(FileContent file, Deque<Closeable> opened) throws IOException {
    Path copy = home.privateFolder("tmp").resolve(UUID.randomUUID() + ".xlsx");
    opened.push(() -> Files.deleteIfExists(copy));
    try (InputStream in = file.open()) {
      Files.copy(in, copy);
    }
    return copy;
  }

  private static RowSource rowsOf(
      ReadableWorkbook workbook, WorkbookCheck check, FileOptions options, Closeable all)
      throws BadFile, IOException {
    CellTexts texts =
        new CellTexts(
            workbook.isDate1904(),
            check.isUncalculated(),
            new TableAttributes(options).notation().decimalMark());
    Sheet best = null;
    Columns ofBest = null;
    for (Sheet sheet : candidates(workbook, check, options.layout().sheet())) {
      try (var rows = sheet.openStream()) {
        Columns columns =
            new SheetRows(rows.iterator(), List.of(), texts, options, () -> {}).columns();
        if (best != null && ofBest != null && ofBest.isCount() && columns.isCount()) {
          throw new BadFile(
              "The workbook has a count on the sheet \"%s\" and another on \"%s\". Put them on one sheet, with a ShipNode column if they are of several nodes, or name one in a feed."
                  .formatted(best.getName(), sheet.getName()));
        }
        if (ofBest == null || HeadingSearch.LIKELIER.compare(columns, ofBest) > 0) {
          best = sheet;
          ofBest = columns;
        }
      }
    }
    if (ofBest == null || ofBest.width() == 0) {
      throw HeadingSearch.empty();
    }
    return new SheetRows(
        requireNonNull(best).openStream().iterator(), check.mergedCells(best), texts, options, all);
  }

  private static List<Sheet> candidates(
      ReadableWorkbook workbook, WorkbookCheck check, @Nullable String named) throws BadFile {
    List<Sheet> sheets =
        workbook
            .getSheets()
            .filter(check::isWorksheet)
            .filter(sheet ->
                named == null
                    ? sheet.getVisibility() == SheetVisibility.VISIBLE
                    : named.equalsIgnoreCase(Text.trim(sheet.getName())))
            .toList();
    if (sheets.isEmpty() && named != null) {
      throw new BadFile("The workbook has no sheet \"" + named + "\", which its feed names.");
    }
    if (sheets.isEmpty() || sheets.size() > MAX_SHEETS) {
      throw unreadable(new ZipException("it has no ordinary sheet, or over " + MAX_SHEETS));
    }
    return sheets;
  }

  /** The library tells what it cannot read only by unchecked exceptions of many kinds. */
  static BadFile unreadable(Exception cause) {
    return new BadFile(
        "The file cannot be read as a workbook (%s). It may be cut off, have a password, or be of another kind; save it again as an Excel Workbook or as CSV. %s"
            .formatted(Text.plain(String.valueOf(cause.getMessage()), 200), StockFormats.READ));
  }
}
