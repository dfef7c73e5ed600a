package org.tallyhouse.platform.transfer;

import java.io.IOException;
import java.io.OutputStream;

/** A reply, written at a {@link Pace}. Whatever goes wrong is a {@link ClientFailure}. */
final class PacedOutput extends OutputStream {
  /** A large array is written in slices, since the pace is only checked between two writes. */
  private static final int SLICE_BYTES = 64 << 10;

  private final OutputStream out;
  private final Pace pace;

  PacedOutput(OutputStream out, Pace pace) {
    this.out = out;
    this.pace = pace;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] buffer, int offset, int length) throws IOException {
    for (int done = 0; done < length; done += SLICE_BYTES) {
      int from = offset + done;
      int count = Math.min(SLICE_BYTES, length - done);
      pace.step(() -> {
        out.write(buffer, from, count);
        return count;
      });
    }
  }

  @Override
  public void flush() throws IOException {
    pace.step(() -> {
      out.flush();
      return 0;
    });
  }
}
