package org.tallyhouse.inventory.intake.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.apache.commons.io.IOUtils;

/** Moves files so that neither a crash nor a power cut can lose one, or leave half of one. */
final class DurableMoves {
  /** The ending of a file that is not whole yet. */
  static final String DRAFT = ".upload";

  private DurableMoves() {}

  /** Waits until all of a file is on disk. */
  static void force(Path file) throws IOException {
    try (FileChannel written = FileChannel.open(file, WRITE)) {
      written.force(true);
    }
  }

  /** Moves a file within one file system. If several servers try at once, only one succeeds. */
  static void rename(Path from, Path to) throws IOException {
    Files.move(from, to, ATOMIC_MOVE);
    // Windows cannot open a folder, and needs no more than the move.
    if (File.separatorChar == '/') {
      try (FileChannel folder = FileChannel.open(to.getParent())) {
        folder.force(true);
      }
    }
  }

  /**
   * Moves a file to any file system, and replaces what is there. A crash can leave the whole file
   * in both places, and the move may then simply be repeated.
   */
  static void move(Path from, Path to) throws IOException {
    try {
      rename(from, to);
    } catch (AtomicMoveNotSupportedException _) {
      copy(from, to);
      Files.deleteIfExists(from);
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    // Otherwise each attempt would fill a disk that the database may need too.
    if (Files.size(from) > Files.getFileStore(to.getParent()).getUsableSpace()) {
      throw new IOException(to.getParent() + " has no room for " + from);
    }
    Path draft = to.resolveSibling("." + UUID.randomUUID() + DRAFT);
    try {
      try (InputStream in = Files.newInputStream(from, NOFOLLOW_LINKS);
          FileChannel out = FileChannel.open(draft, CREATE_NEW, WRITE)) {
        IOUtils.copy(in, Channels.newOutputStream(out), 1 << 18);
        out.force(true);
      }
      rename(draft, to);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
