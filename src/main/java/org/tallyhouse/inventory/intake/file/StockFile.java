package org.tallyhouse.inventory.intake.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.values.Text;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * A stock file that has left the drop folder. Its name there is its own, a dot and a token that
 * holds the time at which it began to arrive, so that all of it can be known again after a crash.
 *
 * @param charset the encoding that its upload named, or null if the file itself says which it has.
 *     It is kept at the end of the name too, as in {@code .charset-windows-1252}.
 */
public record StockFile(Path path, String name, String token, @Nullable Charset charset) {
  /** The limit of a file, unpacked. */
  public static final long MAX_BYTES = 8L << 30;

  /** Stock files shrink 20 to 100 times. One that shrinks this much is there to fill the disk. */
  private static final int MAX_GZIP_RATIO = 500;

  private static final long GZIP_RATIO_FREE_BYTES = 64 << 20;
  private static final int MAX_NAME_BYTES = 215;
  private static final String CHARSET_MARK = ".charset-";
  private static final Pattern NAME =
      Pattern.compile(
          "(.+)\\.(\\d{8}T\\d{12}-\\p{XDigit}{8})(?:"
              + Pattern.quote(CHARSET_MARK)
              + "(\\w[\\w-]*))?");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSSSSS").withZone(ZoneOffset.UTC);

  /** A new, unique place in a folder for a file of a name. */
  static StockFile in(Path folder, String name, Instant arrivedAt, @Nullable Charset charset) {
    String token = TIME.format(arrivedAt) + "-" + UUID.randomUUID().toString().substring(0, 8);
    String safe = name.replaceAll("^\\.|[\\p{Cc}/\\\\:*?\"<>|]", "_");
    String encoding = charset == null ? "" : CHARSET_MARK + charset.name();
    if (safe.getBytes(UTF_8).length + encoding.length() > MAX_NAME_BYTES) {
      // Its end says whether it is gzip.
      safe = Text.plain(safe, 50) + safe.substring(safe.offsetByCodePoints(safe.length(), -10));
    }
    String ending = "." + token + encoding;
    Path path;
    try {
      path = folder.resolve(safe + ending);
    } catch (InvalidPathException e) {
      // The server runs in a locale whose file names are ASCII.
      path = folder.resolve(safe.replaceAll("[^ -~]", "_") + ending);
    }
    return new StockFile(path, Text.plain(name, 255), token, charset);
  }

  /** The stock file at a path, if it is one. */
  static Optional<StockFile> at(Path path) {
    Matcher name = NAME.matcher(path.getFileName().toString());
    if (!name.matches() || (name.group(3) != null && !Charset.isSupported(name.group(3)))) {
      return Optional.empty();
    }
    Charset charset = name.group(3) == null ? null : Charset.forName(name.group(3));
    return Optional.of(new StockFile(path, name.group(1), name.group(2), charset));
  }

  Instant arrivedAt() {
    return TIME.parse(token.substring(0, token.indexOf('-')), Instant::from);
  }

  boolean isGzip() {
    String stored = path.getFileName().toString();
    return isGzip(stored.substring(0, stored.lastIndexOf("." + token)));
  }

  static boolean isGzip(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  InputStream open() throws IOException {
    return open(path, isGzip());
  }

  /** A file's XML. Whatever is wrong with its size or packing shows when it is read. */
  static InputStream open(Path path, boolean gzip) throws IOException {
    long size = Files.size(path);
    long limit =
        gzip
            ? Math.min(MAX_BYTES, Math.max(GZIP_RATIO_FREE_BYTES, size * MAX_GZIP_RATIO))
            : MAX_BYTES;
    return new ProxyInputStream(Files.newInputStream(path)) {
      private long read;
      private boolean begun;

      @Override
      protected void beforeRead(int count) throws IOException {
        if (size > MAX_BYTES || read > limit) {
          throw new XmlReader.TooLarge(
              "it is over 8 GB, or unpacks to over " + MAX_GZIP_RATIO + " times its size.");
        }
        if (gzip && !begun) {
          in = new GZIPInputStream(in, 1 << 16);
        }
        begun = true;
      }

      @Override
      protected void afterRead(int count) {
        read += count;
      }
    };
  }
}
