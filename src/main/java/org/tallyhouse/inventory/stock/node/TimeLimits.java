package org.tallyhouse.inventory.stock.node;

import jakarta.inject.Inject;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.tallyhouse.inventory.stock.timerule.FastClocks;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Stamps;
import org.tallyhouse.platform.settings.Settings;
import org.tallyhouse.platform.values.BadValue;

/** How far ahead and how far back a count or an adjustment may be dated. */
@Service
@Exported
public class TimeLimits {
  public static final Duration AHEAD = Duration.ofMinutes(5);

  private final Clock clock;
  private final Stamps stamps;
  private final Duration maxAge;

  @Inject
  public TimeLimits(Clock clock, Stamps stamps, Settings settings) {
    this.clock = clock;
    this.stamps = stamps;
    this.maxAge = settings.duration("tallyhouse.inventory.max.age", Duration.ofDays(14));
  }

  /** The zone of a node's times that have no offset. */
  public ZoneId zone(Optional<ShipNode> node) {
    return node.map(ShipNode::zone).orElse(clock.getZone());
  }

  /**
   * Returns a given time if it is within the limits, and otherwise throws a {@link BadValue}. It
   * may still be a little ahead, which {@link FastClocks} corrects.
   */
  public Instant check(Instant given) {
    Instant now = stamps.next();
    if (given.isAfter(now.plus(AHEAD))) {
      throw new BadValue(
          "is more than 5 minutes in the future (it is %s now); check the sender's clock and zone"
              .formatted(now.truncatedTo(ChronoUnit.SECONDS)));
    }
    checkAge(given, Instant.EPOCH);
    return given;
  }

  /**
   * Refuses a time that is too old to be replayed.
   *
   * @param forgottenBefore the time up to which the node's counts have been purged. That can be
   *     within today's limit, if the limit was shorter then.
   */
  public void checkAge(Instant time, Instant forgottenBefore) {
    if (time.isBefore(horizon())) {
      boolean wholeDays = maxAge.equals(Duration.ofDays(maxAge.toDays()));
      throw new BadValue(
          "is more than " + (wholeDays ? maxAge.toDays() + " days" : maxAge) + " ago");
    }
    if (time.isBefore(forgottenBefore)) {
      throw new BadValue("is before " + forgottenBefore + ", up to which counts have been purged");
    }
  }

  /** The earliest time that is accepted now. */
  public Instant horizon() {
    return clock.instant().minus(maxAge);
  }
}
