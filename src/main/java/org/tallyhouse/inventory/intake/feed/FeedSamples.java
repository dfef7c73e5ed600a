package org.tallyhouse.inventory.intake.feed;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;
import org.tallyhouse.home.Home;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.intake.table.TableFormat;
import org.tallyhouse.inventory.intake.table.TablePreview;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.values.Text;

/**
 * Keeps the sample files by which feeds are set up, so that one can be previewed again and again on
 * any server. A sample changes no stock, and is deleted after a day.
 */
@Service
@Exported
public class FeedSamples {
  public static final int MAX_MEGABYTES = 32;

  /** Past this many, the oldest are deleted early. */
  static final int MAX_SAMPLES = 30;

  private static final long MAX_BYTES = (long) MAX_MEGABYTES << 20;
  private static final Duration KEPT = Duration.ofDays(1);
  private static final Duration SWEEP = Duration.ofMinutes(10);
  private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}[\\p{XDigit}-]{28}");

  /**
   * A kept sample.
   *
   * @param id the random name that it is stored under
   * @param fileName the name that it came with, whose ending tells its format
   */
  public record Sample(String id, String fileName) {}

  private final Path folder;
  private final StockFormats formats;
  private final Workers workers;
  private final Clock clock;

  @Inject
  public FeedSamples(Home home, StockFormats formats, Workers workers, Clock clock) {
    this.folder = home.folder("inventory/samples");
    this.formats = formats;
    this.workers = workers;
    this.clock = clock;
  }

  public void start(@Observes Starting event) {
    workers.every("feed-samples", SWEEP, this::purge);
  }

  /** Stores a sample. It refuses one that is empty, too large, or no table. */
  public Sample keep(String fileName, InputStream content) throws IOException {
    var sample =
        new Sample(
            UUID.randomUUID().toString(),
            Refusal.required("The sample's name", fileName, text -> Text.identifier(text, 255)));
    Path path = folder.resolve(sample.id());
    try {
      write(content, path);
      formatOf(new FileContent(path, sample.fileName(), null));
      Files.setLastModifiedTime(path, FileTime.from(clock.instant()));
    } catch (IOException | RuntimeException e) {
      Files.deleteIfExists(path);
      throw e;
    }
    purge();
    return sample;
  }

  private static void write(InputStream content, Path path) throws IOException {
    try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW)) {
      long size = IOUtils.copyLarge(content, out, 0, MAX_BYTES + 1);
      if (size == 0) {
        throw Refusal.invalid("The sample is empty.");
      }
      if (size > MAX_BYTES) {
        throw new Refusal(
            Refusal.Kind.TOO_LARGE,
            "A sample may have at most %d MB. Its headings and first rows are enough."
                .formatted(MAX_MEGABYTES));
      }
    }
  }

  private TableFormat formatOf(FileContent file) {
    if (formats.of(file) instanceof TableFormat table) {
      return table;
    }
    throw Refusal.invalid(
        "A sample must be a table: .csv, .tsv, .txt or .xlsx, plain or as .gz. A feed of XML files needs no sample.");
  }

  /** A sample's first rows as a feed would read them. The feed need not have been saved. */
  public TablePreview preview(Sample sample, StockFeed feed) {
    if (!ID.matcher(sample.id()).matches() || !Files.exists(folder.resolve(sample.id()))) {
      return gone();
    }
    var file =
        new FileContent(folder.resolve(sample.id()), sample.fileName(), null, feed.options(null));
    try {
      return TablePreview.of(formatOf(file), file);
    } catch (IOException e) {
      return unreadable(e);
    } catch (UncheckedIOException e) {
      return unreadable(requireNonNull(e.getCause()));
    }
  }

  private static TablePreview unreadable(IOException cause) {
    return switch (cause) {
      case NoSuchFileException _ -> gone();
      case ZipException _, EOFException _ ->
          failed("The sample is named .gz, but is cut off or is not packed with gzip.");
      default -> failed("The sample cannot be read: " + cause.getMessage());
    };
  }

  private static TablePreview gone() {
    return failed("The sample is no longer kept. Choose the file again.");
  }

  private static TablePreview failed(String problem) {
    return new TablePreview(List.of(), problem, List.of());
  }

  /** Deletes the samples that are too old or too many. Other servers may be doing the same. */
  void purge() throws IOException {
    List<Map.Entry<Path, Long>> newestFirst;
    try (Stream<Path> files = Files.list(folder)) {
      newestFirst =
          files
              .filter(path -> ID.matcher(path.getFileName().toString()).matches())
              .map(path -> Map.entry(path, path.toFile().lastModified()))
              .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
              .toList();
    }
    long oldest = clock.instant().minus(KEPT).toEpochMilli();
    for (int i = 0; i < newestFirst.size(); i++) {
      if (i >= MAX_SAMPLES || newestFirst.get(i).getValue() < oldest) {
        Files.deleteIfExists(newestFirst.get(i).getKey());
      }
    }
  }
}
