package org.tallyhouse.platform.values;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in their common spellings, and refuses what has two readings. */
public final class Dates {
  private static final String REST = "(?<rest>(?:[T ,Z+-].*)?)";

  /** The spellings in which the day cannot be mistaken for the month. */
  private static final List<Pattern> CERTAIN =
      Stream.of(
              "(?<y>\\d{4})(?<s>[-/.])(?<m>\\d{1,2}|[a-z]{3,9})\\k<s>(?<d>\\d{1,2})" + REST,
              "(?<y>\\d{4})(?<m>\\d{2})(?<d>\\d{2})(?<rest>(?:[T Z+-].*|\\d{4}|\\d{6})?)",
              "(?<d>\\d{1,2})\\. ?(?<m>\\d{1,2})\\. ?(?<y>\\d{4})" + REST,
              "(?:[a-z]{3,9}, )?(?<d>\\d{1,2})\\.?[- /]?(?<m>[a-z]{3,9})\\.?,?[- /]?(?<y>\\d{4})"
                  + REST,
              "(?:[a-z]{3,9}, )?(?<m>[a-z]{3,9})\\.?[- ](?<d>\\d{1,2}),?[- ](?<y>\\d{4})" + REST)
          .map(spelling -> Pattern.compile(spelling, Pattern.CASE_INSENSITIVE))
          .toList();

  private static final Pattern EITHER_ORDER =
      Pattern.compile("(?<a>\\d{1,2})(?<s>[-/])(?<b>\\d{1,2})\\k<s>(?<y>\\d{4})" + REST);
  private static final Pattern TIME =
      Pattern.compile(
          "(?:[T ,]*(?<h>\\d{1,2}):?(?<min>\\d{2})(?::?(?<sec>\\d{2})(?:[.,](?<f>\\d{1,9}))?)?"
              + "(?:\\h?(?<half>[AP])M)?)? ?(?<zone>Z|UTC|GMT|[+-]\\d{2}(?::?\\d{2})?)?",
          Pattern.CASE_INSENSITIVE);
  private static final int MAX_LENGTH = 60;

  /** A date as it was written, with the time and offset that it had. */
  public record Written(LocalDate date, @Nullable LocalTime time, @Nullable ZoneOffset offset) {
    /** The moment meant, where a time with no offset is in the given zone. */
    public Instant at(ZoneId zone) {
      LocalDateTime local = date.atTime(requireNonNullElse(time, LocalTime.MIDNIGHT));
      List<ZoneOffset> offsets =
          offset == null ? zone.getRules().getValidOffsets(local) : List.of(offset);
      if (time != null && offsets.size() != 1) {
        throw new BadValue("falls in a clock change of " + zone + "; add its offset, as in +01:00");
      }
      return local
          .atZone(offset == null ? zone : offset)
          .toInstant()
          .truncatedTo(ChronoUnit.MICROS);
    }

    /**
     * The normalized spelling for storage and export. A time always has its seconds, and a date
     * with no time has no offset.
     */
    public String iso() {
      return time == null
          ? date.toString()
          : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(date.atTime(time))
              + Objects.toString(offset, "");
    }

    @Override
    public String toString() {
      return date + (time == null ? "" : "T" + time) + (offset == null ? "" : offset.getId());
    }
  }

  private Dates() {}

  /** The calendar date as written, whatever time and offset follow it. */
  public static LocalDate date(String text) {
    return written(text).date();
  }

  /** A date that must have a time of day. */
  public static Written dateTime(String text) {
    Written written = written(text);
    if (written.time() == null) {
      throw new BadValue("has no time of day; write it as 2027-02-01T14:30:00+01:00");
    }
    return written;
  }

  /** A date with or without a time of day. */
  public static Written written(String text) {
    if (text.length() > MAX_LENGTH) {
      throw notADate();
    }
    try {
      for (Pattern spelling : CERTAIN) {
        Matcher m = spelling.matcher(text);
        if (m.matches()) {
          return withTime(LocalDate.of(number(m, "y"), month(m.group("m")), number(m, "d")), m);
        }
      }
      Matcher m = EITHER_ORDER.matcher(text);
      if (!m.matches()) {
        throw notADate();
      }
      return withTime(onlyReading(number(m, "y"), number(m, "a"), number(m, "b")), m);
    } catch (DateTimeException _) {
      throw notADate();
    }
  }

  private static LocalDate onlyReading(int year, int first, int second) {
    if (first > 12 || first == second) {
      return LocalDate.of(year, second, first);
    }
    LocalDate monthFirst = LocalDate.of(year, first, second);
    if (second > 12) {
      return monthFirst;
    }
    throw BadValue.ambiguous(
        "could be two dates; write it year first, as %s or %s"
            .formatted(monthFirst, LocalDate.of(year, second, first)));
  }

  private static int month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    return Stream.of(Month.values())
        .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(Dates::notADate)
        .getValue();
  }

  private static Written withTime(LocalDate date, Matcher dateMatch) {
    Matcher m = TIME.matcher(dateMatch.group("rest"));
    if (!m.matches()) {
      throw notADate();
    }
    String zone = m.group("zone");
    ZoneOffset offset =
        zone == null
            ? null
            : Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone);
    return new Written(date, m.group("h") == null ? null : time(m), offset);
  }

  private static LocalTime time(Matcher m) {
    int hour = number(m, "h");
    if (m.group("half") != null && hour <= 12) {
      hour = hour % 12 + (m.group("half").equalsIgnoreCase("P") ? 12 : 0);
    }
    String nanos = (requireNonNullElse(m.group("f"), "") + "000000000").substring(0, 9);
    return LocalTime.of(hour, number(m, "min"), number(m, "sec"), Integer.parseInt(nanos));
  }

  private static int number(Matcher m, String group) {
    return Integer.parseInt(requireNonNullElse(m.group(group), "0"));
  }

  /** A time zone, by its name or as an offset. */
  public static ZoneId zone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException _) {
      throw new BadValue("is not a time zone such as Europe/Berlin or +01:00");
    }
  }

  private static BadValue notADate() {
    return new BadValue("is not a date; write it year first with four digits, as 2027-02-01");
  }
}
