package org.tallyhouse.platform;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Gives out the current time in microseconds, but never the same time twice. The stamps therefore
 * put everything that this server receives in order.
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
