package org.tallyhouse.agents.schedule;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.db.Transaction;

/** The schedules of all criteria, as one transaction has read them. */
public final class Schedules {
  private final Map<String, List<Schedule>> byCriteria;

  private Schedules(List<Schedule> all) {
    byCriteria = all.stream().collect(Collectors.groupingBy(Schedule::criteriaId));
  }

  public static Schedules read(Transaction tx) {
    return new Schedules(ScheduleTable.all(tx));
  }

  /** The stored schedule of some criteria, which a version that has just gone live lacks. */
  Optional<Schedule> find(Criteria criteria) {
    return ofAllVersions(criteria)
        .filter(row -> row.version() == Schedule.versionOf(criteria))
        .findAny();
  }

  /** The schedule of some criteria. A new version continues that of the version that ran last. */
  public Schedule of(Criteria criteria) {
    Optional<Schedule> last =
        ofAllVersions(criteria)
            .max(Comparator.comparing(row -> requireNonNullElse(row.startedAt(), Instant.EPOCH)));
    return find(criteria)
        .orElse(
            new Schedule(
                criteria.id(),
                Schedule.versionOf(criteria),
                last.map(Schedule::startedAt).orElse(null),
                last.map(Schedule::triggersSeen).orElse(0L),
                last.map(Schedule::extraRunAt).orElse(null)));
  }

  private Stream<Schedule> ofAllVersions(Criteria criteria) {
    return byCriteria.getOrDefault(criteria.id(), List.of()).stream();
  }
}
