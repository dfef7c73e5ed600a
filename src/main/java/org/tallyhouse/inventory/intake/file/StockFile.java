package org.tallyhouse.inventory.intake.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.inventory.intake.format.FileContent;
import org.tallyhouse.inventory.intake.format.FileOptions;
import org.tallyhouse.platform.values.Text;

/**
 * A stock file that has left the drop folder. It is stored under its own name, a dot and a unique
 * token that holds the time at which it began to arrive. So its stored name, and the options that
 * {@link StockFolders} keeps beside it, are enough to take it up again after a crash.
 *
 * @param charset the encoding that its upload named, or null if the file itself says which it has.
 *     It is kept at the end of the name too, as in {@code .charset-windows-1252}.
 */
record StockFile(
    Path path,
    String storedName,
    String name,
    String token,
    @Nullable Charset charset,
    FileOptions options) {
  private static final int MAX_NAME_BYTES = 210;
  private static final String CHARSET_MARK = ".charset-";
  private static final Pattern NAME =
      Pattern.compile(
          "(.+)\\.(\\d{8}T\\d{12}-\\p{XDigit}{8}(?:-\\d{1,5})?)(?:"
              + Pattern.quote(CHARSET_MARK)
              + "(\\p{Alnum}[\\w-]*))?",
          // Without this, a dot does not match the Unicode line separators that a name may hold.
          Pattern.DOTALL);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssSSSSSS").withZone(ZoneOffset.UTC);

  /** A new, unique place in a folder for a file of a name. */
  static StockFile in(Path folder, String name, Instant arrivedAt, @Nullable Charset charset) {
    String token = TIME.format(arrivedAt) + "-" + UUID.randomUUID().toString().substring(0, 8);
    String safe = name.replaceAll("^\\.|[\\p{Cc}/\\\\:*?\"<>|]", "_");
    String encoding = charset == null ? "" : CHARSET_MARK + charset.name();
    if (safe.getBytes(UTF_8).length + encoding.length() > MAX_NAME_BYTES) {
      // The end of the name is kept, since it tells the format and the packing.
      safe = Text.plain(safe, 50) + safe.substring(safe.offsetByCodePoints(safe.length(), -10));
    }
    String ending = "." + token + encoding;
    Path path;
    try {
      path = folder.resolve(safe + ending);
    } catch (InvalidPathException _) {
      // The server runs in a locale whose file names are ASCII.
      path = folder.resolve(safe.replaceAll("[^ -~]", "_") + ending);
    }
    return new StockFile(
        path,
        path.getFileName().toString(),
        Text.plain(name, 255),
        token,
        charset,
        FileOptions.NONE);
  }

  /** The stock file at a path, if it is one. */
  static Optional<StockFile> at(Path path) {
    return at(path, path.getFileName().toString());
  }

  /** The same for a file whose stored name is only a part of its name on disk. */
  static Optional<StockFile> at(Path path, String storedName) {
    Matcher name = NAME.matcher(storedName);
    if (!name.matches() || (name.group(3) != null && !Charset.isSupported(name.group(3)))) {
      return Optional.empty();
    }
    Charset charset = name.group(3) == null ? null : Charset.forName(name.group(3));
    return Optional.of(
            new StockFile(
                path,
                storedName,
                Text.plain(name.group(1), 255),
                name.group(2),
                charset,
                FileOptions.NONE))
        .filter(StockFile::hasValidTime);
  }

  private boolean hasValidTime() {
    try {
      return arrivedAt().isAfter(Instant.EPOCH);
    } catch (DateTimeParseException _) {
      return false;
    }
  }

  StockFile movedTo(Path other) {
    return new StockFile(other, storedName, name, token, charset, options);
  }

  StockFile with(FileOptions other) {
    return new StockFile(path, storedName, name, token, charset, other);
  }

  /** The place in a folder for one ship node's part of this file. They are numbered from 1. */
  StockFile part(Path folder, int number, FileOptions ofPart) {
    String stored = nameOnDisk() + "." + partToken(token, number);
    return new StockFile(
        folder.resolve(stored), stored, name, partToken(token, number), null, ofPart);
  }

  static String partToken(String token, int number) {
    return token + "-" + number;
  }

  private String nameOnDisk() {
    return storedName.substring(0, storedName.lastIndexOf("." + token));
  }

  Instant arrivedAt() {
    return TIME.parse(token.substring(0, token.indexOf('-')), Instant::from);
  }

  FileContent content() {
    return contentAt(path);
  }

  /** Its content while that is still at another path, as an upload's is until it is whole. */
  FileContent contentAt(Path other) {
    // The stored name is the one that another server finds, so it decides the format here too.
    return new FileContent(other, nameOnDisk(), charset, options);
  }
}
