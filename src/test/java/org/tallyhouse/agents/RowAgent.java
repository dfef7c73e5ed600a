package org.tallyhouse.agents;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.api.PendingJobs;
import org.tallyhouse.api.QueryBuilder;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.testing.TestDatabase;

/** An agent over a driver table of its own, whose jobs count how often each row was done. */
class RowAgent extends AbstractAgent<Long> {
  private static final AtomicInteger COUNT = new AtomicInteger();

  /** What a test does inside a job. */
  interface Hook {
    void on(AgentContext context, long job) throws Exception;
  }

  final String id = "ROWS_" + COUNT.incrementAndGet();
  final Database database;
  final List<Long> lastJobs = Collections.synchronizedList(new ArrayList<>());
  volatile Hook before = (_, _) -> {};
  volatile Hook after = (_, _) -> {};
  private long rows;

  RowAgent() {
    this(TestDatabase.shared());
  }

  RowAgent(Database database) {
    this.database = database;
    String columns = "id BIGINT PRIMARY KEY, rollout_version BIGINT, done INT, done_by BIGINT";
    database.run(tx -> tx.update("CREATE TABLE " + id + " (" + columns + ")"));
  }

  /** Adds rows with one stamp. Rows are numbered from 1. */
  RowAgent add(int count, Long version) {
    List<Long> ids = LongStream.rangeClosed(rows + 1, rows + count).boxed().toList();
    rows += count;
    database.run(tx ->
        tx.batch(
            "INSERT INTO " + id + " VALUES (?, ?, 0, NULL)",
            ids,
            row -> Transaction.values(row, version)));
    return this;
  }

  AgentRig.Builder rig() {
    return AgentRig.on(database, this);
  }

  long count(String condition) {
    return database.get(tx -> tx.number("SELECT COUNT(*) FROM " + id + " WHERE " + condition));
  }

  @Override
  public String getAgentId() {
    return id;
  }

  @Override
  public List<Criterion> getDefaultCriteria() {
    return List.of(Criterion.INTERVAL.withDefault("0"));
  }

  @Override
  public List<Long> getJobs(AgentContext context, Criteria criteria, Long lastJob)
      throws SQLException {
    lastJobs.add(lastJob);
    QueryBuilder query =
        new QueryBuilder(
            "SELECT id FROM " + id + " WHERE done = 0 AND id > ?", requireNonNullElse(lastJob, 0L));
    appendRolloutVersionToQueryBuilder(criteria, query, true);
    return query
        .append("ORDER BY id")
        .limit(criteria.numRecordsToBuffer())
        .list(context.connection(), row -> row.getLong(1));
  }

  /** Does not look whether the row is done, so that a second execution would show. */
  @Override
  public void executeJob(AgentContext context, Long job) throws Exception {
    before.on(context, job);
    new QueryBuilder("UPDATE " + id)
        .append("SET done = done + 1, done_by = ?", context.criteria().rolloutVersion())
        .append("WHERE id = ?", job)
        .update(context.connection());
    after.on(context, job);
  }

  @Override
  public String getJobKey(Long job) {
    return job.toString();
  }

  @Override
  public String getLockParameters(Criteria criteria) {
    return appendRolloutVersion(super.getLockParameters(criteria));
  }

  @Override
  public Optional<PendingJobs> getPendingJobs(AgentContext context, Criteria criteria)
      throws SQLException {
    QueryBuilder query =
        new QueryBuilder("SELECT rollout_version, COUNT(*) FROM " + id)
            .append("WHERE done = 0 GROUP BY rollout_version");
    return Optional.of(PendingJobs.of(query.list(context.connection(), PendingJobs::read)));
  }
}
