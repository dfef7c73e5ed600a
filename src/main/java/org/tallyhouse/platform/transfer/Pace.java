package org.tallyhouse.platform.transfer;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.apache.commons.io.function.IOIntSupplier;

/**
 * The deadline of one transfer. A fixed time would fit no body from a few bytes to gigabytes, so a
 * client must keep up a least speed, and may fall behind that by the patience. Only the time spent
 * waiting for the client counts, and being ahead earns no more than the patience.
 */
final class Pace {
  static final int LEAST_BYTES_PER_SECOND = 8 << 10;
  private static final long NANOS_PER_BYTE = 1_000_000_000 / LEAST_BYTES_PER_SECOND;

  private final long patienceNanos;
  private final LongSupplier nanoTime;
  private long nanosBehind;

  Pace(Duration patience, LongSupplier nanoTime) {
    this.patienceNanos = patience.toNanos();
    this.nanoTime = nanoTime;
  }

  /** Runs one read or write, which returns how many bytes it has moved, or -1 at the end. */
  int step(IOIntSupplier transfer) throws ClientFailure {
    if (nanosBehind > patienceNanos) {
      throw ClientFailure.tooSlow(null);
    }
    long start = nanoTime.getAsLong();
    try {
      int bytes = transfer.getAsInt();
      long waited = nanoTime.getAsLong() - start;
      nanosBehind = Math.max(0, nanosBehind + waited - Math.max(0, bytes) * NANOS_PER_BYTE);
      return bytes;
    } catch (SocketTimeoutException e) {
      throw ClientFailure.tooSlow(e);
    } catch (IOException e) {
      throw ClientFailure.cutOff(e);
    }
  }
}
