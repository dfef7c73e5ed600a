package org.tallyhouse.platform;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The stored form of a time: microseconds since 1970 UTC, which no zone or driver can shift. */
public final class Micros {
  private Micros() {}

  public static long of(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000;
  }

  public static Instant toInstant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
