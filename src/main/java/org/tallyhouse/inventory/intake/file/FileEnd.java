package org.tallyhouse.inventory.intake.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.tallyhouse.platform.xml.BadXml;
import org.tallyhouse.platform.xml.XmlReader;

/** Whether a file in the drop folder is all there. Only its content can say: writers pause. */
enum FileEnd {
  WHOLE,
  /** It may become whole if more is written. */
  SHORT,
  /** No further bytes could mend it. */
  BROKEN;

  private static final int TAIL_BYTES = 256;
  private static final Pattern CLOSING_TAG =
      Pattern.compile("(?i)</([\\w.-]+:)?Inventory\\s*>\\s*\\z");

  /** Looks at the last bytes, which settles the usual case at once, and otherwise parses it all. */
  static FileEnd of(Path path) {
    boolean gzip = StockFile.isGzip(path.getFileName().toString());
    try {
      String tail = tail(path);
      if (!gzip && CLOSING_TAG.matcher(tail).find()) {
        return WHOLE;
      }
      try (InputStream in = StockFile.open(path, gzip)) {
        new XmlReader(in, null, "file").finish();
        return WHOLE;
      } catch (BadXml e) {
        // Some copiers give a file its full size first, and then fill in the zeros.
        return e.endsShort() || tail.endsWith("\0\0\0\0") ? SHORT : BROKEN;
      }
    } catch (IOException | UncheckedIOException e) {
      return SHORT;
    }
  }

  private static String tail(Path path) throws IOException {
    try (SeekableByteChannel file = Files.newByteChannel(path)) {
      file.position(Math.max(0, file.size() - TAIL_BYTES));
      return new String(Channels.newInputStream(file).readNBytes(TAIL_BYTES), ISO_8859_1);
    }
  }
}
