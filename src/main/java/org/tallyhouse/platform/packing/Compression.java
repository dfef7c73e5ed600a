package org.tallyhouse.platform.packing;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.Deflater;
import java.util.zip.InflaterInputStream;

/**
 * Compresses in the zlib format. Reuse one instance for many arrays, because creating a Deflater
 * costs more than compressing a small array.
 */
public final class Compression implements AutoCloseable {
  private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
  private final byte[] buffer = new byte[16_384];

  public byte[] pack(byte[] plain) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream(plain.length / 4 + 64);
    deflater.reset();
    deflater.setInput(plain);
    deflater.finish();
    while (!deflater.finished()) {
      packed.write(buffer, 0, deflater.deflate(buffer));
    }
    return packed.toByteArray();
  }

  /** Decompresses, and stops after {@code mostBytes} bytes. */
  public static byte[] unpack(byte[] packed, int mostBytes) throws IOException {
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
      return in.readNBytes(mostBytes);
    }
  }

  @Override
  public void close() {
    deflater.end();
  }
}
