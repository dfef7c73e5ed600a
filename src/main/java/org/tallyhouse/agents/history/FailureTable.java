package org.tallyhouse.agents.history;

import static java.util.Objects.requireNonNull;

import jakarta.ws.rs.DELETE;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.agents.criteria.VersionRange;
import org.tallyhouse.platform.Micros;
import org.tallyhouse.platform.db.InList;
import org.tallyhouse.platform.db.InstantColumn;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.db.Where;
import org.tallyhouse.platform.paging.Page;
import org.tallyhouse.platform.paging.Paging;

/** The rows of agent_job_failure that belong to one set of criteria. */
public final class FailureTable {
  private static final String TABLE =
      " agent_job_failure --DERBY-PROPERTIES constraint=agent_job_failure_pk\n";
  private static final String OWN = TABLE + "WHERE criteria_id = ?";
  private static final String COLUMNS = "SELECT job_key, tries, failed_at, next_try_at, cause FROM";
  private static final String ANY = "SELECT 1 FROM" + OWN + Where.first(1);
  private static final String MARK_SEEN =
      "UPDATE agent_job_failure SET last_run_id = ? WHERE criteria_id = ? AND job_key = ?";
  private static final String DELETE =
      "DELETE FROM agent_job_failure WHERE criteria_id = ? AND job_key = ?";
  private static final String DELETE_UNSEEN =
      """
      DELETE FROM agent_job_failure
      WHERE criteria_id = ? AND last_run_id < ? AND rollout_version BETWEEN ? AND ?\
      """;
  private static final String INSERT =
      """
      INSERT INTO agent_job_failure
        (criteria_id, job_key, rollout_version, tries, failed_at, next_try_at, cause, last_run_id)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?)\
      """;
  private static final String NEXT_TRY =
      "SELECT MIN(next_try_at) FROM"
          + OWN
          + " AND next_try_at > ? AND rollout_version BETWEEN ? AND ?";
  private static final String COUNT = "SELECT COUNT(*), COUNT(next_try_at) FROM" + OWN;
  private static final String RETRY = "UPDATE agent_job_failure SET tries = 0, next_try_at = ?";

  /** How many jobs have failed, and how many of those wait for an operator. */
  public record Counts(long failed, long waiting) {}

  private final String criteriaId;

  public FailureTable(String criteriaId) {
    this.criteriaId = criteriaId;
  }

  /**
   * Finds the failures of some jobs, by job key, and notes that a run has seen that they still
   * exist.
   */
  public Map<String, FailedJob> findAndMarkSeen(
      Transaction tx, Collection<String> jobKeys, long runId) {
    Map<String, FailedJob> found = new HashMap<>();
    if (tx.number(ANY, criteriaId) == 0) {
      return found;
    }
    Map<String, String> byStored = new HashMap<>();
    jobKeys.forEach(key -> byStored.put(FailedJob.storable(key), key));
    InList.each(
        tx,
        COLUMNS + OWN + " AND job_key",
        byStored.keySet(),
        row -> found.put(requireNonNull(byStored.get(row.getString(1))), read(row)),
        criteriaId);
    tx.batch(MARK_SEEN, found.values(), job -> Transaction.values(runId, criteriaId, job.jobKey()));
    return found;
  }

  public void put(Transaction tx, FailedJob job, long version, long runId) {
    tx.update(DELETE, criteriaId, job.jobKey());
    tx.update(
        INSERT,
        criteriaId,
        job.jobKey(),
        version,
        job.tries(),
        job.failedAt(),
        job.nextTryAt(),
        job.cause(),
        runId);
  }

  public void remove(Transaction tx, FailedJob job) {
    tx.update(DELETE, criteriaId, job.jobKey());
  }

  /** Deletes the failures that a complete run has not seen, since their jobs no longer exist. */
  public void removeUnseen(Transaction tx, long runId, VersionRange versions) {
    tx.update(DELETE_UNSEEN, criteriaId, runId, versions.lowest(), versions.highest());
  }

  /** When the first retry after a given time is due, or null if there is none. */
  public @Nullable Instant nextTry(Transaction tx, Instant after, VersionRange versions) {
    long micros = tx.number(NEXT_TRY, criteriaId, after, versions.lowest(), versions.highest());
    return micros == 0 ? null : Micros.toInstant(micros);
  }

  public Counts count(Transaction tx) {
    return tx.one(
            COUNT, row -> new Counts(row.getLong(1), row.getLong(1) - row.getLong(2)), criteriaId)
        .orElseThrow();
  }

  public Page<FailedJob> list(Transaction tx, FailureFilter filter, Paging paging) {
    Where where = where(tx, filter).and("job_key > ?", paging.text(0, ""));
    String sql =
        COLUMNS
            + TABLE
            + where.sql()
            + "ORDER BY criteria_id, job_key"
            + Where.first(paging.fetch());
    return paging.page(
        tx.list(sql, FailureTable::read, where.parameters()), job -> List.of(job.jobKey()));
  }

  /** Makes failed jobs due now, and sets their count of tries back to zero. */
  public int retry(Transaction tx, FailureFilter filter, Instant now) {
    Where where = where(tx, filter);
    List<Object> parameters = new ArrayList<>(List.of(now));
    parameters.addAll(List.of(where.parameters()));
    return tx.update(RETRY + where.sql(), parameters.toArray());
  }

  private Where where(Transaction tx, FailureFilter filter) {
    return new Where()
        .and("criteria_id = ?", criteriaId)
        .and("job_key = ?", filter.jobKey())
        .contains(tx.dialect(), "cause", filter.text());
  }

  private static FailedJob read(ResultSet row) throws SQLException {
    return new FailedJob(
        row.getString(1),
        row.getLong(2),
        Micros.toInstant(row.getLong(3)),
        InstantColumn.read(row, 4),
        row.getString(5));
  }
}
