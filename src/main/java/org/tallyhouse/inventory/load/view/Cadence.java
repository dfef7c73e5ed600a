package org.tallyhouse.inventory.load.view;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;

/**
 * When a ship node was last counted, and how often it usually is.
 *
 * @param usualGap the median time between its counts; null until there are three
 */
@Exported
public record Cadence(
    String shipNode, Instant lastCount, @Nullable Duration usualGap, boolean late) {
  private static final Duration LEAST_GRACE = Duration.ofMinutes(30);

  /**
   * The cadence of one or more counts. A node is late once its usual gap has passed, and a further
   * quarter of that or 30 minutes, whichever is longer.
   */
  static Cadence of(String shipNode, List<Instant> counts, Instant now) {
    List<Instant> times = counts.stream().sorted().toList();
    Instant last = times.getLast();
    if (times.size() < 3) {
      return new Cadence(shipNode, last, null, false);
    }
    List<Duration> gaps =
        IntStream.range(1, times.size())
            .mapToObj(i -> Duration.between(times.get(i - 1), times.get(i)))
            .sorted()
            .toList();
    Duration usual = gaps.get(gaps.size() / 2);
    Duration grace = Collections.max(List.of(usual.dividedBy(4), LEAST_GRACE));
    return new Cadence(shipNode, last, usual, last.plus(usual).plus(grace).isBefore(now));
  }
}
