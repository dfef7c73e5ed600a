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
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.StockFormats;
import org.tallyhouse.inventory.load.view.LoadView;
import org.tallyhouse.inventory.load.view.Loads;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.db.DatabaseFailure;
import org.tallyhouse.platform.values.Text;

/** Takes a stock file that is uploaded through REST or the console. */
@Service
@Exported
public class Uploads {
  private final StockFolders folders;
  private final StockFormats formats;
  private final FileLoads files;
  private final Loads loads;
  private final Stamps stamps;

  @Inject
  public Uploads(
      StockFolders folders, StockFormats formats, FileLoads files, Loads loads, Stamps stamps) {
    this.folders = folders;
    this.formats = formats;
    this.files = files;
    this.loads = loads;
    this.stamps = stamps;
  }

  /** Takes a file that says itself which encoding it has. */
  public LoadView upload(Caller caller, @Nullable String fileName, InputStream body, long length)
      throws IOException {
    return upload(caller, fileName, body, length, null);
  }

  /**
   * Returns the file's load once the file is safe on disk.
   *
   * @param length how many bytes were announced, or -1
   * @param charset the encoding that the request named, which wins over the XML declaration
   */
  public LoadView upload(
      Caller caller,
      @Nullable String fileName,
      InputStream body,
      long length,
      @Nullable Charset charset)
      throws IOException {
    if (length > FileContent.MAX_BYTES) {
      throw tooLarge();
    }
    String name = Refusal.parameter("fileName", fileName, text -> Text.identifier(text, 255));
    StockFile file =
        folders.newPlace(requireNonNullElse(name, "upload.xml"), stamps.next(), charset);
    Path draft = folders.draft(file);
    try {
      write(body, draft, length);
      FileHeader given = FileHeader.read(formats, file.contentAt(draft));
      String shipNode = given.header().shipNode();
      if (shipNode != null) {
        caller.requireShipNode(shipNode);
      }
      return loads.view(caller, files.admit(draft, file, taken -> given, caller.senderName()));
    } catch (DatabaseFailure e) {
      if (!e.isOutage()) {
        throw e;
      }
      // The file stays, since its load may exist, and another server may have begun on it.
      throw new Refusal(
          Refusal.Kind.BUSY,
          "The file is saved, and is taken up when the database is back. Look for its load before you send it again.");
    } finally {
      Files.deleteIfExists(draft);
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
