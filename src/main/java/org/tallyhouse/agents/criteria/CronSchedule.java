package org.tallyhouse.agents.criteria;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.tallyhouse.platform.values.BadValue;

/** Cron schedules of five fields: minute, hour, day of the month, month and day of the week. */
public final class CronSchedule {
  private static final CronParser PARSER =
      new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

  private CronSchedule() {}

  static void check(String text) {
    try {
      if (next(text, Instant.EPOCH, ZoneOffset.UTC).isEmpty()) {
        throw new BadValue("names a day that never comes");
      }
    } catch (IllegalArgumentException _) {
      throw new BadValue("is not a cron schedule of five fields, such as 30 2 * * MON-FRI");
    }
  }

  public static Optional<Instant> next(String text, Instant after, ZoneId zone) {
    return ExecutionTime.forCron(PARSER.parse(text))
        .nextExecution(after.truncatedTo(ChronoUnit.SECONDS).atZone(zone))
        .map(ZonedDateTime::toInstant);
  }
}
