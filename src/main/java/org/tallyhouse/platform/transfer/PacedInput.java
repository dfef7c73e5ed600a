package org.tallyhouse.platform.transfer;

import java.io.IOException;
import java.io.InputStream;

/** A request's body, read at a {@link Pace}. Whatever goes wrong is a {@link ClientFailure}. */
final class PacedInput extends InputStream {
  private final InputStream in;
  private final Pace pace;
  private long missing;

  /** Takes the length that the request has announced, or -1. */
  PacedInput(InputStream in, long length, Pace pace) {
    this.in = in;
    this.missing = length;
    this.pace = pace;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    int count = pace.step(() -> in.read(buffer, offset, length));
    if (count < 0 && missing > 0) {
      throw ClientFailure.cutOff(null);
    }
    missing -= Math.max(0, count);
    return count;
  }
}
