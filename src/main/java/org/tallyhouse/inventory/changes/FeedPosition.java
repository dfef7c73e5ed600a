package org.tallyhouse.inventory.changes;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.packing.Compression;
import org.tallyhouse.platform.packing.Packer;

/**
 * How far a reader has got in the change feed.
 *
 * @param read the reader has had all changes up to these marks
 * @param window the later changes that it has begun on, if any
 */
@Exported
public record FeedPosition(HighWaterMarks read, @Nullable Window window) {
  private static final int FORMAT = 1;

  /**
   * The changes after the marks that were read and up to later ones. All of them have been
   * committed, so a window never changes, and can be read in the order of booking times.
   *
   * @param time with the node's id, the booking or chunk of differences that comes next
   * @param index how many of that chunk's changes have been read
   */
  public record Window(HighWaterMarks upTo, long time, int nodeId, int index) {}

  FeedPosition(HighWaterMarks read) {
    this(read, null);
  }

  /** Whether some changes are known to follow. */
  public boolean hasMore() {
    return window != null;
  }

  /** The booking time up to which the reader has had all of a node's changes. */
  long readThrough(int nodeId) {
    if (window == null) {
      return read.of(nodeId);
    }
    long passed = nodeId < window.nodeId ? window.time : window.time - 1;
    return Math.max(read.of(nodeId), Math.min(window.upTo.of(nodeId), passed));
  }

  /** The stored form, which needs no checkpoint. */
  public byte[] pack() {
    return pack(HighWaterMarks::write);
  }

  public static FeedPosition unpack(byte[] packed) {
    try {
      return unpack(Compression.unpack(packed, Integer.MAX_VALUE), HighWaterMarks::read);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The compression's checksum also tells a cursor that was cut off or mistyped. */
  byte[] pack(BiConsumer<HighWaterMarks, Packer> marks) {
    Packer out = new Packer().mark(FORMAT);
    marks.accept(read, out);
    if (window != null) {
      marks.accept(window.upTo, out);
      out.number(window.time).number(window.nodeId).number(window.index);
    }
    try (Compression compression = new Compression()) {
      return compression.pack(out.packed());
    }
  }

  static FeedPosition unpack(byte[] plain, Function<ByteBuffer, HighWaterMarks> marks) {
    ByteBuffer in = ByteBuffer.wrap(plain);
    Packer.requireFormat(in, FORMAT);
    HighWaterMarks read = marks.apply(in);
    return in.hasRemaining()
        ? new FeedPosition(
            read, new Window(marks.apply(in), in.getLong(), (int) in.getLong(), (int) in.getLong()))
        : new FeedPosition(read);
  }
}
