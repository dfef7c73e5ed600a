package org.tallyhouse.platform.packing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Packs values into bytes, several times as fast as a DataOutputStream, and reads them back.
 *
 * <p>These bytes are stored, so their layout must never change. A mark is one byte and a number is
 * eight, big-endian. A byte array or a UTF-8 text follows its length, which takes two bytes. A list
 * of texts ends with a null text.
 */
public final class Packer {
  /** The length that stands for a null text. */
  private static final char ABSENT = Character.MAX_VALUE;

  /** A small buffer doubles when it is full, but doubling a large one would waste much heap. */
  private static final int MAX_SPARE_BYTES = 4 << 20;

  private ByteBuffer out = ByteBuffer.allocate(256);

  public Packer mark(int mark) {
    room(1).put((byte) mark);
    return this;
  }

  public Packer number(long number) {
    room(Long.BYTES).putLong(number);
    return this;
  }

  /** Adds fewer than 65,535 bytes. */
  public Packer bytes(byte[] bytes) {
    if (bytes.length >= ABSENT) {
      throw new IllegalArgumentException(bytes.length + " bytes are too many to pack");
    }
    room(Character.BYTES + bytes.length).putChar((char) bytes.length).put(bytes);
    return this;
  }

  /** Adds any number of bytes, after their length in four bytes. */
  public Packer blob(byte[] bytes) {
    room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
    return this;
  }

  public Packer text(@Nullable String text) {
    if (text != null) {
      return bytes(text.getBytes(UTF_8));
    }
    room(Character.BYTES).putChar(ABSENT);
    return this;
  }

  public Packer texts(List<String> texts) {
    texts.forEach(this::text);
    return text(null);
  }

  private ByteBuffer room(int bytes) {
    if (out.remaining() < bytes) {
      int needed = out.position() + bytes;
      out = ByteBuffer.allocate(needed + Math.min(needed, MAX_SPARE_BYTES)).put(out.flip());
    }
    return out;
  }

  public int size() {
    return out.position();
  }

  public byte[] packed() {
    return Arrays.copyOf(out.array(), out.position());
  }

  public void clear() {
    out.clear();
  }

  /** Reads the mark that gives the version of a stored format, and refuses an unexpected one. */
  public static void requireFormat(ByteBuffer in, int expected) {
    int format = Byte.toUnsignedInt(in.get());
    if (format != expected) {
      throw new IllegalStateException(
          "Stored data have the format " + format + ", which needs a newer release");
    }
  }

  public static byte[] readBytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getChar()];
    in.get(bytes);
    return bytes;
  }

  public static byte[] readBlob(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }

  public static String readText(ByteBuffer in) {
    return requireNonNull(readOptionalText(in));
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each reader wraps a whole array.
  public static @Nullable String readOptionalText(ByteBuffer in) {
    char length = in.getChar();
    if (length == ABSENT) {
      return null;
    }
    int start = in.position();
    in.position(start + length);
    return new String(in.array(), start, length, UTF_8);
  }

  public static List<String> readTexts(ByteBuffer in) {
    List<String> texts = new ArrayList<>();
    for (String text; (text = readOptionalText(in)) != null; ) {
      texts.add(text);
    }
    return texts;
  }
}
