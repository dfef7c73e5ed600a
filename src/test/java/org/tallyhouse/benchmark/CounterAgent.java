package org.tallyhouse.benchmark;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.List;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.api.AgentContext;
import org.tallyhouse.api.Criteria;
import org.tallyhouse.api.Criterion;
import org.tallyhouse.api.QueryBuilder;

/**
 * A custom agent whose jobs each update a row. The benchmark puts it into a server's extensions.
 */
public class CounterAgent extends AbstractAgent<Long> {
  static final String UPDATE = "UPDATE counter SET done = done + 1 WHERE id = ?";

  @Override
  public String getAgentId() {
    return "COUNTER";
  }

  @Override
  public List<Criterion> getDefaultCriteria() {
    return List.of(Criterion.INTERVAL.withDefault("0"));
  }

  @Override
  public List<Long> getJobs(AgentContext context, Criteria criteria, Long lastJob)
      throws SQLException {
    return new QueryBuilder(
            "SELECT id FROM counter WHERE done = 0 AND id > ? ORDER BY id",
            requireNonNullElse(lastJob, 0L))
        .limit(criteria.numRecordsToBuffer())
        .list(context.connection(), row -> row.getLong(1));
  }

  @Override
  public void executeJob(AgentContext context, Long id) throws SQLException {
    new QueryBuilder(UPDATE, id).update(context.connection());
  }

  @Override
  public String getJobKey(Long id) {
    return id.toString();
  }
}
