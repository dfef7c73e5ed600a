package org.tallyhouse.archive.service;

import java.io.ByteArrayOutputStream;
import java.util.Optional;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.tallyhouse.archive.parts.Batch;

/**
 * Compresses batches in the zlib format. One serves many, since setting up costs more than most.
 */
final class Compression implements AutoCloseable {
  private final Deflater deflater = new Deflater(Deflater.BEST_SPEED);
  private final byte[] buffer = new byte[16_384];

  byte[] pack(byte[] plain) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream(plain.length / 4 + 64);
    deflater.reset();
    deflater.setInput(plain);
    deflater.finish();
    while (!deflater.finished()) {
      packed.write(buffer, 0, deflater.deflate(buffer));
    }
    return packed.toByteArray();
  }

  /** The batch, if these bytes still unpack to what its label says. */
  static Optional<Batch> unpack(Batch.Label label, byte[] packed) {
    if (label.bytes() < 1 || label.bytes() > Batch.MAX_BYTES) {
      return Optional.empty();
    }
    Inflater inflater = new Inflater();
    try {
      Batch batch = new Batch(label, new byte[label.bytes()]);
      inflater.setInput(packed);
      inflater.inflate(batch.body());
      return inflater.finished() && batch.isIntact() ? Optional.of(batch) : Optional.empty();
    } catch (DataFormatException e) {
      return Optional.empty();
    } finally {
      inflater.end();
    }
  }

  @Override
  public void close() {
    deflater.end();
  }
}
