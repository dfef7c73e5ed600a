package org.tallyhouse.agents.history;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** The table agent_run. */
public final class RunTable {
  private static final String FROM = "FROM agent_run";
  private static final String RUNNING =
      FROM + Where.using("agent_run_state") + "WHERE state = 'RUNNING'";
  private static final String OLD =
      "SELECT id FROM agent_run"
          + Where.using("agent_run_age")
          + "WHERE started_at < ? AND state <> 'RUNNING'";
  private static final String UPDATE =
      """
      UPDATE agent_run
      SET state = ?, ended_at = ?, jobs_done = ?, jobs_failed = ?, reason = ? WHERE id = ?\
      """;
  private static final String ABANDON =
      """
      UPDATE agent_run
      SET state = 'ABANDONED', reason = 'Its server stopped renewing the lock'
      WHERE id = ? AND state = 'RUNNING'\
      """;

  private RunTable() {}

  public static void update(
      Transaction tx, long id, RunState state, @Nullable Instant endedAt, RunTally tally) {
    tx.update(UPDATE, state, endedAt, tally.done(), tally.failed(), tally.reason(), id);
  }

  public static List<AgentRun> running(Transaction tx) {
    return tx.select(AgentRun.class, RUNNING);
  }

  /** Marks a run as abandoned, unless it has ended meanwhile. */
  public static void abandon(Transaction tx, long id) {
    tx.update(ABANDON, id);
  }

  /** The ids of some runs that started before a time and have ended. */
  static List<Long> endedOlderThan(Transaction tx, Instant time, int limit) {
    return tx.list(OLD + Where.first(limit), row -> row.getLong(1), time);
  }

  static void delete(Transaction tx, List<Long> ids) {
    tx.batch("DELETE FROM agent_run WHERE id = ?", ids, id -> Transaction.values(id));
  }

  public static Page<AgentRun.View> list(
      Transaction tx, String criteriaId, @Nullable RunState state, Paging paging) {
    Where where =
        new Where()
            .and("criteria_id = ?", criteriaId)
            .and("state = ?", state)
            .and("id < ?", paging.number(0, Long.MAX_VALUE));
    String sql =
        FROM
            + Where.using(state == null ? "agent_run_newest" : "agent_run_state")
            + where.sql()
            + (state == null ? "ORDER BY " : "ORDER BY state, ")
            + "criteria_id, id DESC"
            + Where.first(paging.fetch());
    return paging
        .page(tx.select(AgentRun.class, sql, where.parameters()), run -> List.of(run.id()))
        .map(AgentRun::view);
  }
}
