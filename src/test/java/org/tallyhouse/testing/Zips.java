package org.tallyhouse.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;

/** Unpacks the zips that the build makes. */
final class Zips {
  private Zips() {}

  static void extract(Path archive, Path folder) {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : zip.stream().filter(entry -> !entry.isDirectory()).toList()) {
        FileUtils.copyInputStreamToFile(
            zip.getInputStream(entry), folder.resolve(entry.getName()).toFile());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
