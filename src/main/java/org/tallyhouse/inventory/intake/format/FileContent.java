package org.tallyhouse.inventory.intake.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.xml.XmlReader;

/**
 * The bytes of a stock file, unpacked and within the limits of size.
 *
 * @param name the name that its sender gave it, whose ending tells its packing and its format
 * @param charset the encoding that its upload named, or null if the file itself says which it has
 */
public record FileContent(Path path, String name, @Nullable Charset charset, FileOptions options) {
  /** The limit of a file, unpacked. */
  public static final long MAX_BYTES = 8L << 30;

  /** Stock files shrink 20 to 100 times. One that shrinks this much is there to fill the disk. */
  private static final int MAX_GZIP_RATIO = 500;

  private static final long GZIP_RATIO_FREE_BYTES = 64 << 20;
  private static final String GZIP = ".gz";

  private static final int START_BYTES = 1024;

  public FileContent(Path path, String name, @Nullable Charset charset) {
    this(path, name, charset, FileOptions.NONE);
  }

  public FileContent with(FileOptions other) {
    return new FileContent(path, name, charset, other);
  }

  /** The encoding that its upload or else its feed names, if either does. */
  public @Nullable Charset namedCharset() {
    return charset != null || options.layout().encoding() == null
        ? charset
        : Charset.forName(options.layout().encoding());
  }

  /**
   * Its first bytes as Latin-1 with no zero bytes, which keeps ASCII readable in any encoding. They
   * only tell its kind, so they are empty if it cannot be read; reading it will then report why.
   */
  public String start() {
    try (InputStream in = open()) {
      return new String(in.readNBytes(START_BYTES), ISO_8859_1).replace("\0", "");
    } catch (IOException _) {
      return "";
    }
  }

  public boolean isGzip() {
    return !options.part() && name.toLowerCase(Locale.ROOT).endsWith(GZIP);
  }

  public boolean hasExtension(String extension) {
    return name.toLowerCase(Locale.ROOT).endsWith(isGzip() ? extension + GZIP : extension);
  }

  /** The most that so many packed bytes may unpack to. */
  public static long unpackedLimit(long packed) {
    return Math.min(MAX_BYTES, Math.max(GZIP_RATIO_FREE_BYTES, packed * MAX_GZIP_RATIO));
  }

  /** Opens the file. Whatever is wrong with its size or packing shows only when it is read. */
  public InputStream open() throws IOException {
    boolean gzip = isGzip();
    long size = Files.size(path);
    long limit = gzip ? unpackedLimit(size) : MAX_BYTES;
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
