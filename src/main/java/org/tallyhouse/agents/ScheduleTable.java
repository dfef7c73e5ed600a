package org.tallyhouse.agents;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.platform.db.Transaction;

/** The table agent_schedule, as one transaction has read it. */
final class ScheduleTable {
  private static final String SELECT =
      """
      SELECT criteria_id, rollout_version, started_at, triggers_seen, wanted_at
      FROM agent_schedule""";
  private static final String INSERT =
      """
      INSERT INTO agent_schedule (started_at, triggers_seen, wanted_at, criteria_id, rollout_version)
      VALUES (?, ?, ?, ?, ?)""";
  private static final String UPDATE =
      """
      UPDATE agent_schedule SET started_at = ?, triggers_seen = ?, wanted_at = ?
      WHERE criteria_id = ? AND rollout_version = ?""";

  private final Map<String, List<Schedule>> byCriteria;

  ScheduleTable(Transaction tx) {
    byCriteria =
        tx.list(SELECT, ScheduleTable::read).stream()
            .collect(Collectors.groupingBy(Schedule::criteriaId));
  }

  private static Schedule read(ResultSet row) throws SQLException {
    return new Schedule(
        row.getString(1), row.getLong(2), Rows.time(row, 3), row.getLong(4), Rows.time(row, 5));
  }

  Optional<Schedule> find(Criteria criteria) {
    return rows(criteria).filter(row -> row.version() == Schedule.versionOf(criteria)).findAny();
  }

  /** The schedule of some criteria. A new version's carries on from the one that ran last. */
  Schedule of(Criteria criteria) {
    Optional<Schedule> last =
        rows(criteria)
            .max(Comparator.comparing(row -> requireNonNullElse(row.startedAt(), Instant.EPOCH)));
    return find(criteria)
        .orElse(
            new Schedule(
                criteria.id(),
                Schedule.versionOf(criteria),
                last.map(Schedule::startedAt).orElse(null),
                last.map(Schedule::triggersSeen).orElse(0L),
                last.map(Schedule::wantedAt).orElse(null)));
  }

  private Stream<Schedule> rows(Criteria criteria) {
    return byCriteria.getOrDefault(criteria.id(), List.of()).stream();
  }

  /** Gives the schedule of some criteria its row, and tells whether it had none. */
  static boolean insertIfAbsent(Transaction tx, Criteria criteria) {
    ScheduleTable table = new ScheduleTable(tx);
    return table.find(criteria).isEmpty() && tx.update(INSERT, values(table.of(criteria))) == 1;
  }

  static void update(Transaction tx, Schedule schedule) {
    tx.update(UPDATE, values(schedule));
  }

  private static @Nullable Object[] values(Schedule row) {
    return Transaction.values(
        row.startedAt(), row.triggersSeen(), row.wantedAt(), row.criteriaId(), row.version());
  }
}
