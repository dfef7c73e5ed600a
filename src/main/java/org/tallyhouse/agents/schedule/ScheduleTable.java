package org.tallyhouse.agents.schedule;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.InstantColumn;
import org.tallyhouse.platform.db.Transaction;

/** The table agent_schedule. */
final class ScheduleTable {
  private static final String SELECT =
      """
      SELECT criteria_id, rollout_version, started_at, triggers_seen, wanted_at
      FROM agent_schedule\
      """;
  private static final String INSERT =
      """
      INSERT INTO agent_schedule (started_at, triggers_seen, wanted_at, criteria_id, rollout_version)
      VALUES (?, ?, ?, ?, ?)\
      """;
  private static final String UPDATE =
      """
      UPDATE agent_schedule SET started_at = ?, triggers_seen = ?, wanted_at = ?
      WHERE criteria_id = ? AND rollout_version = ?\
      """;

  private ScheduleTable() {}

  static List<Schedule> all(Transaction tx) {
    return tx.list(SELECT, ScheduleTable::read);
  }

  private static Schedule read(ResultSet row) throws SQLException {
    return new Schedule(
        row.getString(1),
        row.getLong(2),
        InstantColumn.read(row, 3),
        row.getLong(4),
        InstantColumn.read(row, 5));
  }

  static void insert(Transaction tx, Schedule schedule) {
    tx.update(INSERT, values(schedule));
  }

  static void update(Transaction tx, Schedule schedule) {
    tx.update(UPDATE, values(schedule));
  }

  private static @Nullable Object[] values(Schedule row) {
    return Transaction.values(
        row.startedAt(), row.triggersSeen(), row.extraRunAt(), row.criteriaId(), row.version());
  }
}
