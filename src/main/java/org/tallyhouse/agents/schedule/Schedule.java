package org.tallyhouse.agents.schedule;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.criteria.CronSchedule;
import org.tallyhouse.agents.criteria.StoredCriteria;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;

/**
 * The state of the schedule of one set of criteria.
 *
 * @param version the rollout version that it is for, or {@link StoredCriteria#EVERY_VERSION}
 * @param startedAt the start of the last run
 * @param triggersSeen how often operators had triggered the criteria when that run started
 * @param extraRunAt when a run is needed ahead of the regular one, to finish the last or retry a
 *     job
 */
public record Schedule(
    String criteriaId,
    long version,
    @Nullable Instant startedAt,
    long triggersSeen,
    @Nullable Instant extraRunAt) {

  /** Versions that take the same rows share a schedule, so that a nightly job runs once. */
  static long versionOf(Criteria criteria) {
    return criteria.flag(Criterion.MULTI_VERSION)
        ? criteria.rolloutVersion()
        : StoredCriteria.EVERY_VERSION;
  }

  /** When the next run is due, which may be past; empty if only a trigger will start one. */
  public Optional<Instant> nextRun(StoredCriteria stored, Criteria criteria, Clock clock) {
    if (stored.triggers() > triggersSeen) {
      return Optional.of(Instant.EPOCH);
    }
    return Stream.concat(
            Stream.ofNullable(extraRunAt), regularRun(stored, criteria, clock).stream())
        .min(Comparator.naturalOrder());
  }

  boolean isDue(StoredCriteria stored, Criteria criteria, Clock clock) {
    return nextRun(stored, criteria, clock).filter(at -> !at.isAfter(clock.instant())).isPresent();
  }

  private Optional<Instant> regularRun(StoredCriteria stored, Criteria criteria, Clock clock) {
    String cron = criteria.text(Criterion.CRON);
    if (!cron.isEmpty()) {
      // Times before the criteria were saved do not count as missed. Otherwise a nightly schedule
      // that is saved at noon would run at once.
      boolean ranSince = startedAt != null && startedAt.isAfter(stored.changedAt());
      Instant since = ranSince ? requireNonNull(startedAt) : stored.changedAt();
      return CronSchedule.next(cron, since, clock.getZone());
    }
    Duration interval = criteria.duration(Criterion.INTERVAL);
    if (interval.isZero()) {
      return Optional.empty();
    }
    // The timer ticks on the full second, and a run starts a few milliseconds later. Unless those
    // are cut off, the next run would just miss its tick and wait for the one after.
    return Optional.of(
        startedAt == null
            ? Instant.EPOCH
            : startedAt.truncatedTo(ChronoUnit.SECONDS).plus(interval));
  }
}
