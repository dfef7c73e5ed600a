package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.intake.feed.StockFeeds;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.intake.table.TableAttributes;
import org.tallyhouse.inventory.intake.table.TableFormat;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.memory.MemoryBudget;
import org.tallyhouse.platform.memory.Reservation;
import org.tallyhouse.platform.values.Text;

/** Takes a stock file that is uploaded through REST or the console. */
@Service
@Exported
public class Uploads {
  /**
   * What an upload says of its file.
   *
   * @param fileName whose ending picks the format
   * @param attributes those that replace the file's own, or stand for columns that it lacks
   * @param charset the encoding that the request named, which wins over the XML declaration and the
   *     feed
   */
  public record Details(
      @Nullable String fileName,
      @Nullable String feed,
      Map<String, String> attributes,
      @Nullable Charset charset) {}

  private static final int MAX_ATTRIBUTE = 1000;

  /** The heap for surveying and splitting a table, which is done while its upload waits. */
  private static final long TABLE_HEAP = 16 * MemoryBudget.MEGABYTE;

  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final StockFolders folders;
  private final StockFormats formats;
  private final StockFeeds feeds;
  private final FileArrivals arrivals;
  private final Loads loads;
  private final Stamps stamps;
  private final MemoryBudget budget;

  @Inject
  public Uploads(
      StockFolders folders,
      StockFormats formats,
      StockFeeds feeds,
      FileArrivals arrivals,
      Loads loads,
      Stamps stamps,
      MemoryBudget budget) {
    this.folders = folders;
    this.formats = formats;
    this.feeds = feeds;
    this.arrivals = arrivals;
    this.loads = loads;
    this.stamps = stamps;
    this.budget = budget;
  }

  /** Takes a file that says all of itself. */
  public LoadView upload(Caller caller, @Nullable String fileName, InputStream body, long length)
      throws IOException {
    return upload(caller, new Details(fileName, null, Map.of(), null), body, length);
  }

  /**
   * Returns the file's load, or the first of its loads, once the file is safe on disk.
   *
   * @param length how many bytes were announced, or -1
   */
  public LoadView upload(Caller caller, Details details, InputStream body, long length)
      throws IOException {
    if (length > FileContent.MAX_BYTES) {
      throw tooLarge();
    }
    String name =
        Refusal.parameter("fileName", details.fileName(), text -> Text.identifier(text, 255));
    StockFile file =
        folders
            .newPlace(requireNonNullElse(name, "upload.xml"), stamps.next(), details.charset())
            .with(optionsOf(caller, details));
    Path draft = folders.newDraft();
    try (Reservation memory = new Reservation(budget, "user " + caller.name(), PATIENCE)) {
      write(body, draft, length);
      if (formats.of(file.contentAt(draft)) instanceof TableFormat) {
        memory.atLeast(TABLE_HEAP);
      }
      FileHeader given = FileHeader.read(formats, file.contentAt(draft));
      given.shipNodes().forEach(caller::requireShipNode);
      if (details.feed() != null) {
        feeds.requireShipNodes(details.feed(), given.shipNodes());
      }
      return admit(caller, draft, file, given);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private FileOptions optionsOf(Caller caller, Details details) {
    details
        .attributes()
        .forEach((name, value) ->
            Refusal.parameter(name, value, text -> Text.identifier(text, MAX_ATTRIBUTE)));
    FileOptions ofFeed =
        details.feed() == null
            ? FileOptions.NONE.from(caller.senderName())
            : feeds.ofUpload(caller, details.feed());
    FileOptions options = ofFeed.withParameters(details.attributes());
    List<Problem> problems = new TableAttributes(options).problems();
    if (!problems.isEmpty()) {
      throw Refusal.invalid(problems);
    }
    return options;
  }

  private LoadView admit(Caller caller, Path draft, StockFile file, FileHeader given)
      throws IOException {
    try {
      return loads.view(caller, arrivals.admit(draft, file, given));
    } catch (DatabaseFailure e) {
      if (!e.isOutage()) {
        throw e;
      }
      // The file stays, since its load may exist, and another server may have begun on it.
      throw new Refusal(
          Refusal.Kind.BUSY,
          "The file is saved, and is taken up when the database is back. Look for its load before you send it again.");
    }
  }

  private static void write(InputStream body, Path draft, long length) throws IOException {
    try (FileChannel out =
        FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      long written =
          IOUtils.copyLarge(
              body, Channels.newOutputStream(out), 0, FileContent.MAX_BYTES + 1, new byte[1 << 16]);
      if (written > FileContent.MAX_BYTES) {
        throw tooLarge();
      }
      if (written == 0 || written < length) {
        throw Refusal.invalid("The body must be the whole stock file.");
      }
      out.force(true);
    }
  }

  private static Refusal tooLarge() {
    return new Refusal(Refusal.Kind.TOO_LARGE, "A stock file may have at most 8 GB.");
  }
}
