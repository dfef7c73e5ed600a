package org.tallyhouse.api;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A setting of an agent, which operators change without a restart. A value that does not fit its
 * kind is refused when it is saved.
 *
 * @param defaultValue the value until another is saved; blank for none
 * @param least the lowest value of a number
 * @param most the highest value of a number
 */
public record Criterion(String name, Kind kind, String defaultValue, long least, long most) {
  /** The size of a page of jobs. */
  public static final Criterion RECORDS_TO_BUFFER = number("NumRecordsToBuffer", 5000, 0, 100_000);

  /** How many jobs of a run are executed at once, at most. With 1, they keep their order. */
  public static final Criterion THREADS = number("Threads", 1, 1, 32);

  /** The time from the start of one run to the next; 0 to run only when triggered. */
  public static final Criterion INTERVAL =
      duration("ScheduleTriggerTimeInterval", Duration.ofMinutes(5));

  /** A cron schedule of five fields, which takes the place of the interval. */
  public static final Criterion CRON = text("ScheduleTriggerCron", "");

  /** How many jobs share a commit. */
  public static final Criterion JOBS_PER_TRANSACTION = number("JobsPerTransaction", 1, 1, 5000);

  /** After so many failures a job waits for an operator; with 0 it is retried without end. */
  public static final Criterion MAX_TRIES = number("MaxTries", 10, 0, 1_000_000);

  /** The wait after a job's first failure. It doubles with each further one. */
  public static final Criterion RETRY_DELAY = duration("RetryDelay", Duration.ofSeconds(10));

  /** How long one transaction of the agent may take. It is then rolled back, and its job fails. */
  public static final Criterion JOB_TIME_LIMIT = duration("JobTimeLimit", Duration.ofHours(1));

  /**
   * How long a job may keep a ship node locked. After that it fails as soon as it holds others up.
   */
  public static final Criterion NODE_LOCK_LIMIT =
      duration("ShipNodeLockLimit", Duration.ofSeconds(5));

  /** Whether a server takes only the rows of its rollout version. */
  public static final Criterion MULTI_VERSION = flag("EnableMultiVersionSupport", false);

  /** Whether it then also takes older and unstamped rows. */
  public static final Criterion BASE_VERSION = flag("IsBaseVersion", true);

  /** The criteria that every agent has. */
  public static final List<Criterion> STANDARD =
      List.of(
          RECORDS_TO_BUFFER,
          THREADS,
          INTERVAL,
          CRON,
          JOBS_PER_TRANSACTION,
          MAX_TRIES,
          RETRY_DELAY,
          JOB_TIME_LIMIT,
          NODE_LOCK_LIMIT,
          MULTI_VERSION,
          BASE_VERSION);

  /** What a value must be. */
  public enum Kind {
    TEXT,
    NUMBER,
    FLAG,
    DURATION
  }

  public static Criterion text(String name, String defaultValue) {
    return new Criterion(name, Kind.TEXT, defaultValue, 0, 0);
  }

  /** A whole number from {@code least} to {@code most}. */
  public static Criterion number(String name, long defaultValue, long least, long most) {
    return new Criterion(name, Kind.NUMBER, Long.toString(defaultValue), least, most);
  }

  /** Y or N. */
  public static Criterion flag(String name, boolean defaultValue) {
    return new Criterion(name, Kind.FLAG, defaultValue ? "Y" : "N", 0, 0);
  }

  /** A number of minutes, or a duration such as PT10S. */
  public static Criterion duration(String name, Duration defaultValue) {
    return new Criterion(name, Kind.DURATION, defaultValue.toString(), 0, 0);
  }

  /** This criterion with another default: digits, Y or N, or a duration such as PT10S. */
  public Criterion withDefault(String value) {
    return new Criterion(name, kind, value, least, most);
  }

  /** The standard criteria and an agent's own, with the agent's defaults. */
  public static List<Criterion> allOf(AbstractAgent<?> agent) {
    Map<String, Criterion> all = new LinkedHashMap<>();
    STANDARD.forEach(criterion -> all.put(criterion.name, criterion));
    agent.getDefaultCriteria().forEach(criterion -> all.put(criterion.name, criterion));
    return List.copyOf(all.values());
  }
}
