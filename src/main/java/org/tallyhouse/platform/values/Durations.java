package org.tallyhouse.platform.values;

import java.time.Duration;
import java.time.format.DateTimeParseException;

/** Reads a length of time: a number of minutes, or an ISO 8601 duration. */
public final class Durations {
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private Durations() {}

  public static Duration parse(String text) {
    try {
      Duration duration =
          text.matches("\\d{1,9}")
              ? Duration.ofMinutes(Long.parseLong(text))
              : Duration.parse(text);
      if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
        throw new BadValue("is negative or longer than 100 years");
      }
      return duration;
    } catch (DateTimeParseException _) {
      throw new BadValue("is not a number of minutes or a duration such as PT10S, PT2H or P14D");
    }
  }

  public static Duration positive(String text) {
    Duration duration = parse(text);
    if (duration.isZero()) {
      throw new BadValue("must be longer than zero");
    }
    return duration;
  }
}
