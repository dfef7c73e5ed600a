package org.tallyhouse.platform;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The time to the microsecond, never the same twice, so that it orders what this server receives.
 */
@Service
public final class Stamps {
  private final Clock clock;
  private final AtomicLong last = new AtomicLong();

  @Inject
  public Stamps(Clock clock) {
    this.clock = clock;
  }

  public Instant next() {
    long now = Micros.of(clock.instant());
    return Micros.toInstant(last.updateAndGet(before -> Math.max(before + 1, now)));
  }
}
