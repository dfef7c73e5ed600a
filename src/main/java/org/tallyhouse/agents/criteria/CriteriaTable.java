package org.tallyhouse.agents.criteria;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.values.Text;

/** The tables agent_criteria and agent_criteria_value. */
public final class CriteriaTable {
  private static final String SELECT =
      "SELECT criteria_id, agent_id, paused, triggers, changed_at FROM agent_criteria";
  private static final String SELECT_VALUES =
      "SELECT criteria_id, rollout_version, name, saved_value FROM agent_criteria_value";
  private static final String INSERT =
      """
      INSERT INTO agent_criteria (criteria_id, agent_id, paused, triggers, changed_at)
      VALUES (?, ?, FALSE, 0, ?)\
      """;
  private static final String TRIGGER =
      "UPDATE agent_criteria SET triggers = triggers + 1 WHERE criteria_id = ?";
  private static final String PAUSE = "UPDATE agent_criteria SET paused = ? WHERE criteria_id = ?";
  private static final String TOUCH =
      "UPDATE agent_criteria SET changed_at = ? WHERE criteria_id = ?";
  private static final String DELETE_VALUE =
      "DELETE FROM agent_criteria_value WHERE criteria_id = ? AND rollout_version = ? AND name = ?";
  private static final String INSERT_VALUE =
      """
      INSERT INTO agent_criteria_value (criteria_id, rollout_version, name, saved_value)
      VALUES (?, ?, ?, ?)\
      """;
  private static final List<String> TABLES =
      List.of("agent_criteria", "agent_criteria_value", "agent_schedule", "agent_job_failure");

  private CriteriaTable() {}

  public static List<StoredCriteria> all(Transaction tx) {
    return select(tx, new Where());
  }

  public static Optional<StoredCriteria> find(Transaction tx, String id) {
    return select(tx, new Where().and("criteria_id = ?", id)).stream().findFirst();
  }

  public static StoredCriteria get(Transaction tx, String id) {
    return find(tx, id)
        .orElseThrow(() -> Refusal.notFound("There is no agent " + Text.plain(id, 100) + "."));
  }

  private static List<StoredCriteria> select(Transaction tx, Where where) {
    Map<String, StoredCriteria> found = new TreeMap<>();
    tx.each(
        SELECT + where.sql(),
        row ->
            found.put(
                row.getString(1),
                new StoredCriteria(
                    row.getString(1),
                    row.getString(2),
                    row.getBoolean(3),
                    row.getLong(4),
                    Micros.toInstant(row.getLong(5)),
                    new TreeMap<>())),
        where.parameters());
    tx.each(
        SELECT_VALUES + where.sql(),
        row -> {
          StoredCriteria owner = found.get(row.getString(1));
          if (owner != null) {
            owner
                .saved()
                .computeIfAbsent(row.getLong(2), _ -> new HashMap<>())
                .put(row.getString(3), row.getString(4));
          }
        },
        where.parameters());
    return List.copyOf(found.values());
  }

  public static void insert(Transaction tx, String id, String agentId, Instant now) {
    tx.update(INSERT, id, agentId, now);
  }

  public static void trigger(Transaction tx, String id) {
    tx.update(TRIGGER, id);
  }

  public static void setPaused(Transaction tx, String id, boolean paused) {
    tx.update(PAUSE, paused, id);
  }

  /** Marks criteria as changed, and keeps other editors waiting until the transaction ends. */
  public static void touch(Transaction tx, String id, Instant now) {
    tx.update(TOUCH, now, id);
  }

  /** Saves a value, or with null removes it. */
  public static void save(
      Transaction tx, String id, long version, String name, @Nullable String value) {
    tx.update(DELETE_VALUE, id, version, name);
    if (value != null) {
      tx.update(INSERT_VALUE, id, version, name, value);
    }
  }

  /**
   * Deletes criteria with their values, schedules and failed jobs. Their runs stay in the history.
   */
  public static void delete(Transaction tx, String id) {
    TABLES.forEach(table -> tx.update("DELETE FROM " + table + " WHERE criteria_id = ?", id));
  }
}
